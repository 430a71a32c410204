"""The methods, by name."""

from augment.methods import eda, finetuned, guided, mention, mlm, punctuation
from augment.methods.drawing import each_text
from augment.methods.request import Method

METHODS: dict[str, Method] = {
    **{name: Method(each_text(eda.drawer(name))) for name in eda.OPERATIONS},
    "eda": Method(each_text(eda.drawer(*eda.OPERATIONS))),
    "punctuation": Method(each_text(punctuation.draw)),
    "mlm": Method(mlm.propose, needs_model=True),
    "guided": Method(guided.propose, guided.fit, needs_model=True, needs_labels=True),
    "finetuned": Method(finetuned.propose, finetuned.fit, needs_model=True, needs_labels=True),
    "mention": Method(each_text(mention.draw), mention.fit, needs_entities=True),
}
