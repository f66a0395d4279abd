"""Checks a file of published timing numbers against `animrender inspect`.

Usage: published_timings.py ANIMRENDER timing-vectors.json
"""

import json
import math
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

Case = dict[str, Any]
"""One case as the file has it, with the keys of its group as defaults."""
Comparison = tuple[float, float, float]
"""Ours, the published number and the tolerance."""


def inspect(layer: Case, *options: str) -> Any:  # noqa: ANN401
    scene = json.dumps({"size": [1, 1], "duration": 1, "layers": [layer]}).encode()
    command = [sys.argv[1], "inspect", "-", *options]
    return json.loads(subprocess.run(command, input=scene, capture_output=True, check=True).stdout)


def animated(animation: Case) -> Case:
    ends = {} if "values" in animation or "path" in animation else {"from": 0, "to": 1}
    return {"name": "it", "animations": [{"keyPath": "zPosition"} | ends | animation]}


def read(layer: Case, times: Sequence[float], key: str = "zPosition") -> list[Any]:
    moments = ",".join(map(repr, times))
    return list(inspect(layer, "--layer", "it", "--key", key, f"--time={moments}"))


def samples(case: Case, animation: Case, unit: float = 1) -> Iterator[Comparison]:
    ours = read(animated(animation), [time * unit for time, _ in case["samples"]])
    for value, (_, published) in zip(ours, case["samples"], strict=True):
        yield value, published, case["tolerance"]


def spring(case: Case, *keys: str) -> Case:
    return {"timing": {"spring": {key: case[key] for key in keys if key in case}}}


def spring_value(case: Case) -> Iterator[Comparison]:
    return samples(case, spring(case, "duration", "bounce") | {"duration": 10})


def settling(case: Case) -> Iterator[Comparison]:
    case = case | {"dampingFraction": case.get("dampingRatio")}
    keys = ["mass", "stiffness", "damping", "duration", "bounce", "response", "dampingFraction"]
    timeline = inspect(animated(spring(case, *keys)), "--json")["timeline"]
    yield timeline[0]["end"], case["expected"], case["tolerance"]


def measure_spring(animation: Case, step: float) -> tuple[float, float]:
    """The stiffness and damping, at mass 1, of the swinging or critical spring that we play.

    Equally spaced samples of a damped oscillation obey x[n+2] = p x[n+1] - q x[n].
    """
    a, b, c, d = (1 - value for value in read(animated(animation), [n * step for n in range(4)]))
    p, q = (b * c - a * d) / (b * b - a * c), (c * c - b * d) / (b * b - a * c)
    decay, turn = -math.log(q) / (2 * step), math.acos(min(1, p / (2 * math.sqrt(q)))) / step
    return decay**2 + turn**2, 2 * decay


def conversion(case: Case) -> Iterator[Comparison]:
    k, c = measure_spring({"timing": {"spring": case["given"]}}, 0.05)
    ours = {"mass": 1, "stiffness": k, "damping": c}
    ours |= {"duration": math.tau / math.sqrt(k), "bounce": 1 - c / (2 * math.sqrt(k))}
    for key, published in case["expected"].items():
        yield ours[key], published, case["tolerance"]


def uikit_stiffness(case: Case) -> Iterator[Comparison]:
    animation = spring(case, "dampingRatio", "initialVelocity") | {"duration": case["duration"]}
    stiffness, _ = measure_spring(animation, case["duration"] / 40)
    yield stiffness, case["stiffness"], case["stiffness"] * case["relativeTolerance"]


def uikit_position(case: Case) -> Iterator[Comparison]:
    return samples(
        case, spring(case, "dampingRatio") | {k: case[k] for k in ["duration", "from", "to"]}
    )


def bezier(case: Case) -> Iterator[Comparison]:
    return samples(case, {"timing": case["points"], "duration": 1})


def bezier_outside(case: Case) -> Iterator[Comparison]:
    # The overall curve overshoots, and hands the one segment's curve its inputs from -1 to 2.
    outer = {"timing": "linear(-1, 2)", "beginTime": -1, "duration": 3}
    return samples(case, outer | {"values": [0, 1], "timings": [case["points"]]})


def linear_easing(case: Case) -> Iterator[Comparison]:
    if "sameAs" in case:
        twin = read(animated({"timing": case["sameAs"], "duration": 1}), case["at"])
        case = case | {"samples": list(zip(case["at"], twin, strict=True))}
    return samples(case, {"timing": case["easing"], "duration": 1})


def web_animation(timing: Case) -> Case:
    count = timing.get("iterations", 1)
    return {
        "beginTime": timing["delay"] / 1000,
        "duration": timing["duration"] / 1000,
        "fillMode": timing["fill"],
        "timing": timing.get("easing"),
        "repeatCount": "infinite" if count == "inf" else count,
    }


def steps(case: Case) -> Iterator[Comparison]:
    return samples(case, web_animation(case["timing"]), unit=0.001)


def phases(case: Case, extra: Case, offset: float) -> Iterator[Comparison]:
    animation = web_animation(case["timing"]) | extra
    for phase, time in [("before", 0), ("active", animation["beginTime"]), ("after", 1000)]:
        if phase in case:
            yield read(animated(animation), [time])[0] - offset, case[phase], case["tolerance"]


def keyframes(case: Case) -> Iterator[Comparison]:
    is_point = isinstance(case["expected"], list)
    key = "position" if is_point else "zPosition"
    keys = {k: case[k] for k in ["path", "values", "calculationMode", "keyTimes"] if k in case}
    ours = read(animated(keys | {"keyPath": key, "duration": 1}), [case["progress"]], key)
    for value, published in (
        zip(ours[0], case["expected"], strict=True) if is_point else [(ours[0], case["expected"])]
    ):
        yield value, published, case["tolerance"]


def layer_time(case: Case) -> Iterator[Comparison]:
    layer = animated({"to": 128, "duration": 128})
    for clock in reversed(case["chain"]):
        layer = clock | {"sublayers": [layer]}
    yield read(layer, [case["parentTime"]])[0], case["expected"], case["tolerance"]


CHECKS: dict[str, Callable[[Case], Iterator[Comparison]]] = {
    "springValue": spring_value,
    "caSettlingDuration": settling,
    "springConversion": conversion,
    "uikitSpringStiffness": uikit_stiffness,
    "uikitSpringPosition": uikit_position,
    "cubicBezier": bezier,
    "cubicBezierOutsideUnitRange": bezier_outside,
    "linearEasing": linear_easing,
    "stepsWithTiming": steps,
    "iterationProgress": lambda case: phases(case, {}, 0),
    # Held at 1 and cumulative, the value counts the cycles.
    "currentIteration": lambda case: phases(case, {"from": 1, "cumulative": True}, 1),
    "keyframes": keyframes,
    "layerTime": layer_time,
}


def main() -> int:
    groups = json.loads(Path(sys.argv[2]).read_text())["vectors"]
    misses = 0
    for name, check in CHECKS.items():
        cases = [
            groups[name] | case for case in groups[name]["cases"] if case.get("mapsToCA", True)
        ]
        results = [result for case in cases for result in check(case)]
        wrong = [(ours, theirs) for ours, theirs, slack in results if abs(ours - theirs) > slack]
        print(f"{name}: {len(results) - len(wrong)} of {len(results)} numbers agree", *wrong)
        misses += len(wrong) + (not results)
    print("Not checked:", ", ".join(sorted(groups.keys() - CHECKS.keys())))
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
