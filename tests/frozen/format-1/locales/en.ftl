-shop = Shop
basket = { -shop }: { $count ->
    [0] empty
    [one] one item
   *[other] { $count } items
}
only-here = Fallback
