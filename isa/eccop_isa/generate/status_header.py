"""The C header of the status codes and their messages."""

import json

from ..status import STATUSES
from .text import c_header


def render() -> str:
    statuses = STATUSES.values()
    lines = [
        "typedef enum {",
        *(f"    {s.c_name} = {s.code}, /* {s.message} */" for s in statuses),
        "} eccop_status_t;",
        "",
        "/* One line of text for a status. */",
        "static inline const char *eccop_status_message(eccop_status_t status)",
        "{",
        "    switch (status) {",
        *(f"    case {s.c_name}: return {json.dumps(s.message)};" for s in statuses),
        "    }",
        '    return "unknown status";',
        "}",
    ]
    return c_header("ECCOP_STATUS_H", lines)
