# expect: RE
input()
input()  # crashes here
