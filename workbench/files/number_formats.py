"""A number or a time, as a spreadsheet's format shows it."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

# Quoted or escaped text, a colour or condition, padding, "General", a run of digits' places, or a character.
_TOKEN = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].|General|[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+|.', re.I | re.S)
_FRACTION = re.compile(r"(?:([0#?]+) +)?[0#?]+ ?/ ?(?:([0#?]+)|([1-9]\d*))")
_MOST_PLACES = 30


def shown_number(value: float, number_format: str) -> str:
    """Without the separators of thousands, which would keep it from being read as a number."""
    sections = re.findall(r'(?:"[^"]*"|\\.|[^;])+', number_format[:255]) or ["General"]
    chosen = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    if re.search(r"\[[<>=]|[0#]E[-+]", number_format, re.I) or "@" in sections[chosen]:
        return f"{value:.15g}"
    sign, size = "-" if value < 0 and not chosen else "", abs(value)
    tokens = _TOKEN.findall(sections[chosen])
    size *= 100 ** tokens.count("%")
    if parts := _FRACTION.search(
        "".join(token for token in tokens if token[0] not in '"[').replace("\\", "")
    ):
        return ("-" if value < 0 else "") + _fraction(size, parts)
    places = [token for token in tokens if re.match(r"\.?[0#?]|General", token, re.I)]
    if len(places) > 1:
        return f"{value:.15g}"
    text = "".join(_digits(size, token) if token in places else _literal(token) for token in tokens).strip()
    return text if not re.search("[1-9]", text) else sign + text


def _literal(token: str) -> str:
    if token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token[-1]


def _digits(size: float, places: str) -> str:
    if places.lower() == "general":
        return f"{size:.15g}"
    whole, _, decimals = places.replace(",", "").partition(".")
    if size >= 1e15 or len(decimals) > _MOST_PLACES:
        return f"{size:.15g}"
    scaled = Decimal(f"{size:.15g}").scaleb(len(decimals)).to_integral_value(ROUND_HALF_UP)
    left, right = divmod(int(scaled), 10 ** len(decimals))
    after = str(right).zfill(len(decimals)).rstrip("0").ljust(decimals.count("0"), "0")
    return str(left).zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(size: float, parts: re.Match[str]) -> str:
    is_mixed, places, fixed = parts.groups()
    if fixed:
        over, under = round(size * int(fixed)), int(fixed)
    else:
        over, under = Fraction(size).limit_denominator(10 ** len(places) - 1).as_integer_ratio()
    whole, rest = divmod(over, under) if is_mixed else (0, over)
    return f"{whole or ''} {rest}/{under}".strip() if rest or not is_mixed else str(whole)


def shown_time(seconds: float, number_format: str) -> str:
    """Odds that were typed with a colon come back as they were: 3:1 as 3:01, and 1:1.5 as 1:01.5."""
    minutes, rest = divmod(round(seconds, 3), 60)
    last = f"{rest:06.3f}".rstrip("0").rstrip(".")
    if "h" not in number_format.lower() or (minutes < 60 and rest % 1):
        return f"{minutes:.0f}:{last}"
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}" + (f":{last}" if rest else "")
