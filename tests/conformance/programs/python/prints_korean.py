# expect: WA
print("불")
