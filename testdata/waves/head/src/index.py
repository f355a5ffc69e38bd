def index(products):
    print(products)
