def total(order, balance=0):
    return max(sum(item.price for item in order.items) - balance, 0)
