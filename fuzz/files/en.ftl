hi = Hi { $name }
count = { $n ->
    [one] i
   *[other] { NUMBER($n) }
}
