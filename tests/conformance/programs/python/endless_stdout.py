# expect: OLE
while True:
    print("1" * 100_000)
