from collections import Counter


def pytest_terminal_summary(terminalreporter):
    """Totals pass too easily, so the values that a modifier changes are counted on their own."""
    counts = Counter()
    for report in (*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")):
        for kind, is_right, modified, count in dict(report.user_properties).get("counts", ()):
            counts[kind, is_right, modified] += count
    for kind in ("cost", "name", "stat", "rule") if counts else ():
        right, wrong = (
            [counts[kind, answer, m] for m in (False, True)] for answer in (True, False)
        )
        terminalreporter.write_line(
            f"Pairs, {kind}s: {sum(right):,} of {sum(right) + sum(wrong):,} given back; "
            f"of those that a modifier changes, {right[1]:,} of {right[1] + wrong[1]:,}"
        )
    passed = terminalreporter.getreports("passed")
    if added := sum(dict(report.user_properties).get("added", 0) for report in passed):
        terminalreporter.write_line(f"Entries added with their defaults: {added:,}")
