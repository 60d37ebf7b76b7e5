"""Draws the race's ratios as an SVG picture."""

COLOURS = ["#08519c", "#3182bd", "#6baed6", "#31a354", "#e6550d"]
LEFT, BASE, UNIT, BAR, GROUP = 44, 250, 50, 18, 116


def text(x, y, words, anchor="middle", size=13):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}">{words}</text>'


def chart(ratios):
    """`ratios` is by workload, then by form."""
    right = LEFT + GROUP * len(ratios)
    parts = [
        f'<rect width="{right + 10}" height="310" fill="white"/>',
        text(LEFT, 24, "Speed, with simdjson On-Demand as 1", "start", 15),
    ]
    for level in range(5):
        y, shade = BASE - level * UNIT, "#444" if level == 1 else "#ddd"
        parts += [f'<path d="M{LEFT} {y}H{right}" stroke="{shade}"/>', text(LEFT - 8, y + 4, f"{level}×", "end")]
    for group, (workload, forms) in enumerate(ratios.items()):
        parts.append(text(LEFT + GROUP * group + GROUP // 2, BASE + 20, workload))
        for index, (form, ratio) in enumerate(forms.items()):
            x, height, fill = LEFT + GROUP * group + 8 + (BAR + 2) * index, round(ratio * UNIT), COLOURS[index]
            parts.append(f'<rect x="{x}" y="{BASE - height}" width="{BAR}" height="{height}" fill="{fill}"/>')
            parts.append(text(x + BAR // 2, BASE - height - 4, f"{ratio:.1f}", size=10))
            if group == 0:
                x = LEFT + 100 + 104 * index
                parts += [
                    f'<rect x="{x}" y="286" width="12" height="12" fill="{fill}"/>',
                    text(x + 18, 297, form, "start"),
                ]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right + 10} 310" font-family="sans-serif" fill="#222">'
    )
    return "\n".join([head, *parts, "</svg>\n"])
