RATE = 1


def earned(euros):
    return int(euros) * RATE
