slogan = Frisch vom Grill
offer = Burger ab { $price }
start = Jetzt bestellen

start-over = Neu beginnen
basket = Ihre Bestellung
basket-empty = Tippen Sie auf ein Produkt, um es hinzuzufügen
items = { $count } Artikel
more = Eins mehr
fewer = Eins weniger
total = Summe
checkout = Zur Kasse

where = Wo möchten Sie essen?
eat-in = Hier essen
take-away = Mitnehmen
back = Zurück
pay = { $total } bezahlen
paying = Einen Moment …
refused = Leider ist ein Teil Ihrer Bestellung gerade ausverkauft. Es wurde nichts abgebucht.

thanks = Vielen Dank!
collect = Wir rufen Ihre Nummer in etwa { $minutes ->
    [one] einer Minute
   *[other] { $minutes } Minuten
} auf.
number = Ihre Nummer
paid = Bezahlt
done = Fertig

burgers = Burger
sides = Beilagen
drinks = Getränke
desserts = Desserts

popular = Beliebt
spicy = Scharf
vegan = Vegan
sold-out = Ausverkauft

classic = Klassiker
    .about = Rind, Tomate, Zwiebel
cheese = Cheeseburger
    .about = Rind, Cheddar, Gurken
double = Doppeldecker
    .about = Doppelt Rind und Käse
chili = Feuerteufel
    .about = Rind, Cheddar, Chili
chicken = Knusperhuhn
    .about = Hähnchen, Salat, Mayo
garden = Gartenburger
    .about = Bohnen, Avocado
fries = Pommes frites
    .about = Mit Meersalz
rings = Zwiebelringe
    .about = Acht Stück, knusprig
salad = Kleiner Salat
    .about = Tomate, Gurke, Feta
cola = Cola
    .about = Eiskalt, 400 ml
lemonade = Limonade
    .about = Hausgemacht, 400 ml
coffee = Kaffee
    .about = Frisch gemahlen
sundae = Eisbecher
    .about = Drei Kugeln, Schokosoße
shake = Milchshake
    .about = Erdbeere, mit Sahne
cookie = Cookies
    .about = Zwei, mit Zartbitter
