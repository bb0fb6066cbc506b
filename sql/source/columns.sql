describe {{ rows }}
