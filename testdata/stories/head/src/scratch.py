print("left over")
