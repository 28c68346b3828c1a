"""Made-up dates and amounts, in forms that people type and that the labelled text seldom has.

A grammar gives each symbol its choices, which are parted by `|`. A choice may use other symbols, as
`{day}`, and whole numbers from a range, as `{1-31}`. `{01-31}` pads the number with zeros.
"""

import re
from functools import cache

SYMBOL = re.compile(r"\{(?:(\d+)-(\d+)|(\w+))\}")


def made_up(grammar, symbol, chance):
    """Return one random string of those that the symbol stands for."""

    def expand(found):
        low, high, name = found.groups()
        if name:
            return made_up(grammar, name, chance)
        return str(chance.randint(int(low), int(high))).zfill(len(low))

    return SYMBOL.sub(expand, chance.choice(_choices(grammar[symbol])))


@cache
def _choices(rule):
    return rule.split("|")


SHARED = {
    "year": "{1950-2035}|{2010-2030}",
    "digits": "{1-9}|{2-99}|{10-999}|{1-99}00|{1-99}.{00-99}|{0-99}.{1-9}|{1-999},{000-999}"
    "|{1-99},000|{1-999},{000-999}.{00-99}|{1-99},{000-999},000",
    "short": "{1-99}|{1-9}|{0-99}.{1-9}|{0-9}.{01-99}|{100-300}",
    "numeric_date": "{year}-{01-12}-{01-31}|{year}-{01-12}-{01-31}|{year}/{1-12}/{1-31}"
    "|{year}/{01-12}/{01-31}|{year}.{1-12}.{1-31}|{year}.{01-12}.{01-31}|{year}-{1-12}-{1-31}",
    "clock": "{0-23}:{00-59}|{00-23}:{00-59}|{1-12}:00|{1-12}:30|{00-23}:{00-59}:{00-59}",
    "code": "USD|EUR|GBP|JPY|CNY|RMB|CAD|AUD|CHF|INR|HKD|SGD|NZD|SEK|MXN|BRL",
}

ENGLISH_VALUES = SHARED | {
    "before": "|" * 15 + "{payee} ",  # A capital before a value need not be a part of it.
    "payee": "Buyer|Seller|Landlord|Tenant|Contractor|Total|Price|Due|Date|Smith|Anna|Acme",
    "DATE": "{date}|{date}|{date}|{weekday}, {date}|{relative}|{relative}|{relative}|{period}",
    "date": "{numeric_date}|{1-12}/{1-31}/{year}|{01-31}/{01-12}/{year}|{1-12}/{1-31}/{00-99}"
    "|{01-31}.{01-12}.{year}|{1-31}-{1-12}-{year}|{01-31}-{mon}-{year}|{month} {day}, {year}"
    "|{month} {day}|{day} {month} {year}|{day} {month}|the {nth} of {month}|{month} {year}"
    "|the {nth} day of {month}, {year}|{month} the {nth}|{1-12}/{13-31}|{month} {1-14}-{15-31}"
    "|the {nth}|{day} of {month}|{mon}-{year}|{mon}-{01-31}-{year}|mid-{long_month}",
    "relative": "{weekday}|{which} {weekday}|{which} {span}|{count} {span}s ago|{which} {month}"
    "|tomorrow|yesterday|today|the day after tomorrow|the day before yesterday|{weekday} the {nth}"
    "|the end of {which} {span}|{count} {span}s from now|{which} weekend|every {weekday}|{holiday}",
    "period": "{count} {span}s|the {which} {count} {span}s|Q{1-4} {year}|{count} business days"
    "|{weekday} to {weekday}|{year}-{year}|the {195-202}0s|{count} ({2-90}) days|Q{1-4}|FY{year}"
    "|FY{10-30}|nineteen {tens}-{word}|two thousand and {word}|end of {span}|each {span}"
    "|all {span}|{which} {season}",
    "season": "spring|summer|autumn|fall|winter",
    "holiday": "Christmas|Christmas Eve|Easter|Thanksgiving|New Year's Day|New Year's Eve",
    "which": "next|last|this|next|last|this coming",
    "span": "day|week|month|year|week|month|quarter|weekend|fortnight",
    "day": "{1-31}|{1-31}|{01-09}|{nth}",
    "nth": "1st|2nd|3rd|{4-20}th|{4-20}th|21st|22nd|23rd|{24-30}th|31st|first|second|fifth|tenth",
    "month": "{long_month}|{long_month}|{mon}|{mon}.",
    "long_month": "January|February|March|April|May|June|July|August|September|October|November"
    "|December",
    "mon": "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec",
    "weekday": "{day_name}|{day_name}|{day_name}|Mon|Tue|Tues|Wed|Thu|Thurs|Fri",
    "day_name": "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
    "TIME": "{hour}|{hour}|{hour}|{clock}|{clock} {zone}|{hour} {zone}|{1-11}-{hour}|{part}"
    "|{count} {tick}s|{count} {tick}s|half past {count}|{1-12} in the {daytime}|{1-90}{tick_sign}",
    "hour": "{1-12}{half}|{1-12} {half}|{1-12}:{00-59}{half}|{1-12}:{00-59} {half}"
    "|{1-12}:30 {half}|{1-12} o'clock|{word} o'clock|{word} {half}|{1-12}.30{half}",
    "part": "noon|midnight|tonight|this {daytime}|tomorrow {daytime}|last night|half an hour"
    "|{day_name} {daytime}|an hour|the {daytime}|every {daytime}|lunchtime|{word} thirty",
    "half": "am|pm|am|pm|AM|PM|a.m.|p.m.",
    "zone": "UTC|GMT|EST|PST|CET|ET|PT",
    "daytime": "morning|afternoon|evening",
    "tick": "hour|minute|second|hour|minute|min|hr",
    "tick_sign": "h|hrs|min|mins",
    "MONEY": "{sign}{digits}|{sign}{digits}|{sign}{short} {scale}|{sign}{short}{scale_sign}"
    "|{code} {digits}|{digits} {code}|{code} {short} {scale}|{number} {currency}|{digits}{after}"
    "|{number} {currency}|{short} {scale} {currency}|{count} dollars and {count} cents"
    "|{code}{digits}|{digits}{code}",
    "sign": "$|$|$|€|£|¥|₹|US$|C$|A$|HK$|Rs. |₩|₽|₺|₱|R$",
    "after": "$|€| €|£|¢",
    "scale": "million|billion|thousand|trillion",
    "scale_sign": "k|K|m|M|bn|B",
    "currency": "dollars|euros|cents|yen|yuan|rupees|pesos|francs|bucks|quid|pence|won|rubles"
    "|kronor|US dollars|Canadian dollars|Australian dollars|Swiss francs|pounds sterling"
    "|British pounds|Japanese yen|dinars|dirhams|shillings|lira|marks|rand|baht|bitcoins",
    "PERCENT": "{short}%|{short}%|{short} percent|{short} per cent|{count} percent|{short} pct"
    "|{short} percentage points|{1-40}-{41-99}%|{count} per cent",
    "QUANTITY": "{number} {unit}|{number} {unit}|{digits} {unit_sign}|{short}{unit_sign}",
    "unit": "miles|kilometers|kilometres|meters|metres|feet|inches|yards|centimeters|acres"
    "|hectares|square feet|square meters|kilograms|grams|ounces|tons|tonnes|liters|litres|gallons"
    "|barrels|degrees|degrees Celsius|degrees Fahrenheit|miles per hour|gigabytes|watts"
    "|cubic meters",
    "unit_sign": "km|cm|mm|kg|g|mg|lb|lbs|oz|ml|ft|mph|km/h|°C|°F|GB|MB|TB|kW|kWh|sq ft",
    "number": "{digits}|{digits}|{count}|{word} hundred|{count} thousand",
    "count": "{2-60}|{2-9}|{word}|{word}|{tens}|{tens}-{word}",
    "word": "two|three|four|five|six|seven|eight|nine",
    "tens": "twenty|thirty|forty|fifty|sixty|ninety",
}

CHINESE_VALUES = SHARED | {
    "before": "",
    "DATE": "{date}|{date}|{date}|{numeric_date}|{relative}|{relative}|{period}",
    "date": "{year}年{1-12}月{1-31}日|{year}年{01-12}月{01-31}日|{1-12}月{1-31}{day}|{1-31}{day}"
    "|{han_year}年{small}月{tens}{day}|{small}月{tens}{day}|{year}年{1-12}月|{tens}号|{han_year}年"
    "|{year} 年 {1-12} 月 {1-31} 日|{1-12}月{1-31}日{weekday}|农历{small}月初{small}"
    "|{10-25}年{1-12}月",
    "relative": "{weekday}|{which}{weekday}|{which}周|{which}个月|{which}个月{1-31}{day}"
    "|{which}周末|明天|后天|前天|昨天|大后天|明年{1-12}月|去年{small}月|本月{1-31}日|月底|年底"
    "|今日|{holiday}",
    "period": "{count}天|{count}个月|{count}周|{count}个工作日|{count}天后|{count}年前"
    "|第{quarter}季度|{1-12}月{1-14}日至{15-31}日|{year}年上半年|{count}个星期",
    "holiday": "春节|除夕|元旦|中秋节|国庆节|端午节|清明节|圣诞节|元宵节|劳动节",
    "quarter": "一|二|三|四",
    "day": "日|号",
    "han_year": "二〇{han}{han}|二零{han}{han}|一九{han}{han}",
    "which": "上|下|这",
    "weekday": "{week}一|{week}二|{week}三|{week}四|{week}五|{week}六|{week}日|星期天",
    "week": "周|周|星期|礼拜",
    "TIME": "{daytime}{hour}|{daytime}{hour}|{hour}|{clock}|{daytime}{clock}|{count}{tick}"
    "|{daytime}",
    "hour": "{1-12}点|{small}点|{1-12}点半|{small}点半|{1-23}点{01-59}分|{1-23}时{01-59}分"
    "|{small}点钟|{small}点{tens}分|{small}点一刻|{1-12}点整|零点|十一点|十二点",
    "daytime": "上午|下午|晚上|早上|凌晨|中午|傍晚|今晚|明早|昨晚",
    "tick": "分钟|小时|个小时|个钟头|秒|个半小时",
    "MONEY": "{number}{currency}|{number}{currency}|{number}元|人民币{number}元|{sign}{digits}"
    "|人民币{formal}元整|{small}块{han}|{1-99}块{1-9}毛|{small}元{han}角|{sign}{short}"
    "|{sign}{1-999}|{digits} {code}|{digits} 元",
    "sign": "¥|¥|￥|$|$|$|US$|€|£|RMB |USD ",
    "currency": "元|块|块钱|美元|欧元|日元|英镑|港元|港币|韩元|卢布|澳元|加元|新台币|美金|元人民币"
    "|泰铢|法郎|卢比|比索|美分|毛钱",
    "formal": "{banker}万|{banker}拾{banker}万|{banker}仟{banker}佰|{banker}万{banker}仟"
    "|{banker}佰万",
    "banker": "壹|贰|叁|肆|伍|陆|柒|捌|玖",
    "PERCENT": "{short}%|{short}％|百分之{tens}|百分之{small}|百分之{small}点{han}|百分之{short}"
    "|百分之百|{short}个百分点|{small}个百分点|千分之{small}|万分之{small}|{han}成|{han}成{han}"
    "|{han}折|{1-9}折|{han}{han}折|{1-9}.{1-9}折|百分之{han}百|百分之零点{han}",
    "QUANTITY": "{number}{unit}|{number}{unit}|{short}{unit_sign}|{short} {unit_sign}",
    "unit": "公里|千米|米|厘米|毫米|英里|英尺|英寸|平方米|平方公里|平米|亩|公顷|立方米|升|毫升"
    "|公斤|千克|克|毫克|斤|吨|磅|摄氏度|度|千瓦|两|字节|加仑|海里",
    "unit_sign": "km|cm|mm|kg|g|mg|ml|℃|GB|㎡",
    "number": "{digits}|{1-999}|{short}万|{short}亿|{tens}|{small}|{han}百|{han}百{han}十|{han}千"
    "|{tens}万|两千{han}百|两百|{han}万{han}千",
    "count": "{2-60}|{small}|{tens}|两",
    "tens": "十{han}|二十|二十{han}|三十|{han}十{han}",
    "small": "{han}|{han}|{han}|{han}|{han}|十",
    "han": "一|二|三|四|五|六|七|八|九",
}
