slogan = مشوي على اللهب
offer = برغر ابتداءً من { $price }
start = المس لبدء الطلب

start-over = البدء من جديد
basket = طلبك
basket-empty = المس أي صنف في القائمة لإضافته
items = { $count ->
    [zero] لا أصناف
    [one] صنف واحد
    [two] صنفان
    [few] { $count } أصناف
    [many] { $count } صنفًا
   *[other] { $count } صنف
}
more = زيادة واحد
fewer = إنقاص واحد
total = المجموع
checkout = إتمام الطلب

where = أين ستتناول وجبتك؟
eat-in = في المطعم
take-away = طلب خارجي
back = رجوع
pay = ادفع { $total }
paying = لحظة من فضلك…
refused = عذرًا، نفد جزء من طلبك للتو. لم يُخصم أي مبلغ.

thanks = شكرًا لك!
collect = سننادي على رقمك خلال { $minutes ->
    [one] دقيقة
    [two] دقيقتين
    [few] { $minutes } دقائق
   *[other] { $minutes } دقيقة
} تقريبًا.
number = رقم طلبك
paid = المبلغ المدفوع
done = تم

burgers = البرغر
sides = المقبلات
drinks = المشروبات
desserts = الحلويات

popular = الأكثر طلبًا
spicy = حار
vegan = نباتي
sold-out = نفدت الكمية

classic = كلاسيك
    .about = لحم بقري وطماطم وبصل
cheese = برغر بالجبن
    .about = لحم بقري وشيدر ومخلل
double = برغر مزدوج
    .about = ضعف اللحم والجبن
chili = برغر ناري
    .about = لحم بقري وفلفل حار
chicken = دجاج مقرمش
    .about = دجاج وخس ومايونيز
garden = برغر الحديقة
    .about = فاصولياء وأفوكادو
fries = بطاطس مقلية
    .about = بملح البحر
rings = حلقات البصل
    .about = ثماني حلقات مقرمشة
salad = سلطة
    .about = طماطم وخيار وجبن فيتا
cola = كولا
    .about = مثلجة، 400 مل
lemonade = ليموناضة
    .about = طازجة، 400 مل
coffee = قهوة
    .about = من بن مطحون طازج
sundae = مثلجات
    .about = ثلاث كرات بالشوكولاتة
shake = مخفوق الحليب
    .about = بالفراولة والكريمة
cookie = كوكيز
    .about = قطعتان بالشوكولاتة
