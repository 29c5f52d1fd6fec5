# expect: RE
def descend():
    descend()  # crashes here


descend()
