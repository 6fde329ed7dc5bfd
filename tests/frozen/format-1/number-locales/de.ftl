digits = { NUMBER($n, minimumFractionDigits: 4) } / { NUMBER($n, maximumFractionDigits: 1) } / { NUMBER($n, useGrouping: "false") }
    .styles = { NUMBER($n, style: "percent") } / { NUMBER($n, style: "currency", currency: "EUR") }
place = { $n }.
