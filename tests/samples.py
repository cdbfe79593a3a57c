"""Rows that are few enough for the tiny encoder to learn in seconds."""

TIMES = ["at noon", "at 7", "at 9"]
PEOPLE = ["mom", "bob", "ann"]

TREES = [
    *({"tree": f"[IN:ALARM wake me [SL:TIME {time} ] ]"} for time in TIMES),
    *({"tree": f"[IN:CALL call [SL:WHO {who} ] ]"} for who in PEOPLE),
    *({"tree": f"[IN:CALL call [SL:WHO [IN:CONTACT my [SL:NAME {who} ] ] ] ]"} for who in PEOPLE),
]
PARTIAL = [
    {"text": "wake me at 5", "token_labels": ["IN:ALARM", "IN:ALARM", "SL:TIME", "SL:TIME"]},
    {"text": "call joe", "skeleton": "[IN:CALL [SL:WHO ] ]"},
    {"text": "wake me at 6", "token_labels": ["IN:ALARM", None, None, "SL:TIME"]},
]


def form(entity, name):
    return f"( call SW.listValue ( call SW.getProperty {entity} ( string {name} ) ) )"


FORMS = [
    {"text": f"what is the {name} of {thing}", "domain": domain, "form": form(f"en.{domain}.{thing}", name)}
    for domain, things, names in [
        ("film", ["alien", "jaws", "up"], ["director", "length"]),
        ("song", ["help", "imagine", "yellow"], ["singer", "length"]),
        ("plant", ["fern", "ivy"], ["price", "height"]),
    ]
    for thing in things
    for name in names
]
