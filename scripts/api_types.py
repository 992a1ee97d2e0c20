"""Write the API's models as TypeScript types, so that `tsc` checks the pages against the server."""

import json
from pathlib import Path
from typing import Any

from arena.web.app import describe_api

_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def type_of(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": address}:
            return address.rpartition("/")[2].replace("-", "")
        case {"anyOf": choices}:
            return " | ".join(map(type_of, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"properties": fields}:
            lines = (
                f"{json.dumps(name)}{'?' * (name not in schema.get('required', ()))}: {type_of(it)}"
                for name, it in fields.items()
            )
            return f"{{ {'; '.join(lines)} }}"
        case {"type": "object", "additionalProperties": dict(values)}:
            return f"Record<string, {type_of(values)}>"
        case {"type": "object"}:
            return "Record<string, unknown>"
        case {"prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"items": item}:
            return f"({type_of(item)})[]"
        case {"type": "null"}:
            return "null"
    return _PLAIN.get(schema.get("type", ""), "unknown")


if __name__ == "__main__":
    models = describe_api()["components"]["schemas"]
    types = (f"  type {name.replace('-', '')} = {type_of(it)};\n" for name, it in models.items())
    file = Path(__file__).resolve().parents[1] / "build" / "api.d.ts"
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"declare namespace Api {{\n{''.join(types)}}}\n", encoding="utf-8")
