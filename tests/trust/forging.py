import msgspec

from events.storage.codec import chain


def sealed(bodies):
    """An export of these rows, with sound hashes whatever they hold."""
    digest, lines = chain(b"", bodies[0]), []
    for body in bodies[1:]:
        digest = chain(digest, body)
        lines.append(b'{"hash":"%s","entry":%s}' % (digest.hex().encode(), body))
    opening = {"fightlog": "export", "format": 1, "entries": len(lines), "head": digest.hex()}
    return [msgspec.json.encode(opening | {"header": msgspec.Raw(bodies[0])}), *lines]
