def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())
