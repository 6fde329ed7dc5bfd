hi = H
