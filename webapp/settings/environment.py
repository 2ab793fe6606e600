from pathlib import Path

import environ
import platformdirs

env = environ.Env()

DATA_DIR: Path = (
    Path(env.str("FLOORSMITH_DATA", "") or platformdirs.user_data_path("floorsmith")).expanduser().resolve()
)
