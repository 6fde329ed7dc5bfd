slogan = Fresh off the flame
offer = Burgers from { $price }
start = Touch to order

start-over = Start over
basket = Your order
basket-empty = Touch anything on the menu to add it
items = { $count ->
    [one] { $count } item
   *[other] { $count } items
}
more = Add one
fewer = Remove one
total = Total
checkout = Check out

where = Where will you eat?
eat-in = Eat in
take-away = Take away
back = Back
pay = Pay { $total }
paying = One moment…
refused = Sorry, part of your order has just sold out. You have not been charged.

thanks = Thank you!
collect = We will call your number in about { $minutes ->
    [one] a minute
   *[other] { $minutes } minutes
}.
number = Your number
paid = Paid
done = Done

burgers = Burgers
sides = Sides
drinks = Drinks
desserts = Desserts

popular = Popular
spicy = Spicy
vegan = Vegan
sold-out = Sold out

classic = Classic
    .about = Beef, tomato, red onion
cheese = Cheeseburger
    .about = Beef, cheddar, pickles
double = Double Stack
    .about = Twice the beef and cheese
chili = Firecracker
    .about = Beef, cheddar, hot chili
chicken = Crispy Chicken
    .about = Chicken, lettuce, mayo
garden = Garden
    .about = Bean patty, avocado
fries = Fries
    .about = With sea salt
rings = Onion Rings
    .about = Eight, in crisp batter
salad = Side Salad
    .about = Tomato, cucumber, feta
cola = Cola
    .about = Ice cold, 400 ml
lemonade = Lemonade
    .about = Homemade, 400 ml
coffee = Coffee
    .about = Freshly ground
sundae = Sundae
    .about = Three scoops, hot fudge
shake = Milkshake
    .about = Strawberry, with cream
cookie = Cookies
    .about = Two, with dark chocolate
