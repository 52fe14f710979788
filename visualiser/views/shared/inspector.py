"""Why a point stands as it does, or what the model would make of a place."""

from math import isnan

from algorithms.core.messages import Text, msg, number
from visualiser.figures.figure import Figure, Offer, Prose
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Companion, Moment


def inspect(moment: Moment) -> Figure:
    data, inspector, row = moment.data, moment.run.algorithm.inspector, moment.selected
    if row is None and moment.probe is None:
        return Prose(
            [
                msg("Click any point to read why it stands as it does."),
                msg("Click an empty place to ask what the model would make of it."),
            ]
        )
    if row is None:
        assert moment.probe is not None
        place = [msg("missing") if isnan(own) else number(own) for own in moment.probe[:4]]
        place += ["…"] * (len(moment.probe) > 4)
        title = msg("A new point at ({place})", place=place)
        return Prose(inspector.ask(moment.state, moment.probe), title=title)

    facts: list[Text] = [data.name(row)]
    if data.task:
        facts.append(msg("truly {outcome}", outcome=data.outcome(data.targets[row])))
    marker = group_marker(int(data.targets[row])) if data.task == "classification" else None
    if row >= data.train_rows:
        title = msg("{facts} (a test row)", facts=facts)
        return Prose(inspector.ask(moment.state, data.points[row]), marker, title=title)

    changes, here = inspector.changes(moment.run, row), moment.position.in_run.index
    before = [index for index in changes if index < here][-1:]
    is_inside = moment.position.in_run is not moment.position
    after = [index for index in changes if index > here - is_inside][:1]
    offers = [
        Offer(msg("← Last change"), moment.address_of(before[0]) if before else None),
        Offer(msg("Next change →"), moment.address_of(after[0]) if after else None),
    ]
    title = msg("{facts}", facts=facts)
    return Prose(inspector.why(moment.state, row), marker, title=title, offers=offers)


WHY = Companion(msg("Why?"), inspect, "upper")
