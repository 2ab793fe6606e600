import re

from django.core.exceptions import ImproperlyConfigured

from webapp.settings.environment import env

# For each account; "sign_in" and "shared" are for each address. docs/running.md says what each counts.
RATES = {
    "sign_in": "10/minute",
    "upload": "2000/hour",
    "completion": "120/minute",
    "export": "5000/hour",
    "zip": "60/hour",
    "model": "600/minute",
    "shared": "300/minute",
}
for _name, _rate in env.dict("FLOORSMITH_RATES", default={}).items():
    if _name.strip() not in RATES or not re.fullmatch(r"[1-9][0-9]*/(second|minute|hour|day)", _rate.strip()):
        raise ImproperlyConfigured(
            f"FLOORSMITH_RATES must be like zip=60/hour,model=5/second, for: {', '.join(RATES)}."
        )
    RATES[_name.strip()] = _rate.strip()
QUOTA_PROJECTS = env.int("FLOORSMITH_QUOTA_PROJECTS", 20_000)
QUOTA_MB = env.int("FLOORSMITH_QUOTA_MB", 20_000)
BIN_DAYS = env.int("FLOORSMITH_BIN_DAYS", 30)  # 0: for ever
