def test_empty_order_is_free(order):
    assert total(order) == 0
