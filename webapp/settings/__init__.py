"""One set of settings for every installation; docs/running.md and docs/operations.md list the environment variables.

Importing this module writes nothing, so the commands that need no database leave the data folder alone.
"""

from webapp.settings.api import *  # noqa: F403
from webapp.settings.environment import DATA_DIR as DATA_DIR
from webapp.settings.jobs import *  # noqa: F403
from webapp.settings.limits import *  # noqa: F403
from webapp.settings.logs import *  # noqa: F403
from webapp.settings.services import *  # noqa: F403
from webapp.settings.site import *  # noqa: F403
