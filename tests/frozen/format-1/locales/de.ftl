basket = Laden: { NUMBER($count, minimumIntegerDigits: 2) } Artikel
