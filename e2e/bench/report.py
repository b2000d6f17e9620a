"""A benchmark yields lines, each with whether its target holds, or None if it has none."""


def compare(what, figure, baseline_name, baseline, most=None, unit="ms"):
    ratio = figure / baseline
    text = f"{what}: {figure:,.2f} {unit}, {baseline_name} {baseline:,.2f} {unit}: {ratio:.3g}×"
    return (f"{text} (at most {most:g}×)", ratio <= most) if most else (text, None)


def at_least(what, figure, baseline_name, baseline, least, unit):
    text, _ = compare(what, figure, baseline_name, baseline, unit=unit)
    return f"{text} (at least {least:g}×)", figure / baseline >= least


def percentile(values, percent):
    return sorted(values)[int(len(values) * percent / 100)]
