"""Each edition's measures, rounding and official keys. Editions that score alike share the first one's module."""

from pan_evaluator.editions.pan12 import PAN12
from pan_evaluator.editions.pan13 import PAN13
from pan_evaluator.editions.pan14 import PAN14, PAN15
from pan_evaluator.editions.pan16 import PAN16, PAN17
from pan_evaluator.editions.pan18 import PAN18
from pan_evaluator.editions.pan19 import PAN19
from pan_evaluator.editions.pan20 import PAN20, PAN21, PAN22, PAN23

EDITIONS = {
    edition.name: edition
    for edition in (PAN12, PAN13, PAN14, PAN15, PAN16, PAN17, PAN18, PAN19, PAN20, PAN21, PAN22, PAN23)
}
