"""Brute force, straight from the definitions. It shares no code with the product."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from math import ceil, comb, floor, sqrt


def subsets(items, longest=None):
    items = sorted(items)
    return (frozenset(each) for size in range(1, (longest or len(items)) + 1) for each in combinations(items, size))


def frequent(baskets, min_count, max_length=None):
    counts = Counter()
    for basket, times in Counter(map(frozenset, baskets)).items():
        counts.update(dict.fromkeys(subsets(basket, max_length), times))
    return {itemset: count for itemset, count in counts.items() if count >= min_count}


def itemsets(counts):
    """itemset -> (count, is_closed, is_maximal, is_generator)"""
    above = {itemset: [] for itemset in counts}
    for itemset, count in counts.items():
        for subset in set(subsets(itemset)) - {itemset}:
            above[subset].append(count)
    return {
        itemset: (
            count,
            count not in above[itemset],
            not above[itemset],
            all(counts[subset] != count for subset in subsets(itemset) if subset != itemset),
        )
        for itemset, count in counts.items()
    }


def rules(counts, total, min_confidence, min_lift=0, max_consequent=1):
    """(antecedent, consequent) -> (count, antecedent_count, consequent_count, is_redundant)"""
    found = {}
    for itemset, count in counts.items():
        for right in subsets(itemset, None if max_consequent == "all" else max_consequent):
            left = itemset - right
            if not left:
                continue
            confidence = Fraction(count, counts[left])
            if confidence >= min_confidence and confidence * total / counts[right] >= min_lift:
                rivals = (Fraction(counts[part | right], counts[part]) for part in subsets(left) if part != left)
                found[left, right] = (count, counts[left], counts[right], any(each >= confidence for each in rivals))
    return found


def measures(both, left, right, total):
    """In probabilities, as the papers write them. None where a divisor is 0."""
    xy, x, y = (Fraction(count, total) for count in (both, left, right))

    def over(above, below):
        return float(above / below) if below else None

    cells = [(xy, x * y), (x - xy, x * (1 - y)), (y - xy, (1 - x) * y), (1 - x - y + xy, (1 - x) * (1 - y))]
    is_spread = all(expected for _, expected in cells)
    return {
        "support": float(xy),
        "confidence": over(xy, x),
        "lift": over(xy, x * y),
        "leverage": float(xy - x * y),
        "conviction": over(1 - y, 1 - xy / x),
        "coverage": float(x),
        "jaccard": over(xy, x + y - xy),
        "cosine": over(xy, sqrt(x * y)),
        "kulczynski": over(xy / x + xy / y, 2),
        "imbalance": over(abs(x - y), x + y - xy),
        "certainty": over(xy / x - y, 1 - y),
        "odds_ratio": over(cells[0][0] * cells[3][0], cells[1][0] * cells[2][0]),
        "phi": over(xy - x * y, sqrt(x * y * (1 - x) * (1 - y))),
        "chi_squared": float(total * sum((seen - due) ** 2 / due for seen, due in cells)) if is_spread else None,
        "zhang": over(xy - x * y, max(xy * (1 - x), x * (y - xy))),
    }


def meant(names, items):
    """The items that some names mean: the item of that name, or else those that match it with * as a wildcard."""
    patterns = [re.escape(name) if name in items else re.escape(name).replace(r"\*", ".*") for name in names]
    return {item for item in items if any(re.fullmatch(pattern, item) for pattern in patterns)}


def fisher(both, left, right, total):
    ways = sum(comb(right, n) * comb(total - right, left - n) for n in range(both, min(left, right) + 1))
    return Fraction(ways, comb(total, left))


def mined(baskets, kin=(), antecedent=None, consequent=None, significance=None, **options):
    """One segment's count, its itemsets as `itemsets` gives them, and its rules with a p-value or None at the end.

    `antecedent` and `consequent` are sets of items, and `kin` the pairs that no itemset may hold.
    """
    total, widest = len(baskets), options.get("max_consequent", 1)
    every = frequent(baskets, 1, options.get("max_length"))
    every = {itemset: count for itemset, count in every.items() if not any(pair <= itemset for pair in kin)}
    wanted = {each for each in every if all(named is None or named & each for named in (antecedent, consequent))}
    if options.get("min_count") or options.get("min_support"):
        least = max(options.get("min_count") or 1, ceil(Fraction(options.get("min_support") or 0) * total))
    else:
        larger = sorted((every[each] for each in wanted if len(each) > 1), reverse=True)
        least = max([2, *(count + 1 for count in larger[options.get("top_itemsets", 10_000) :])])
    counts = {itemset: count for itemset, count in every.items() if count >= least}
    thresholds = Fraction(options.get("min_confidence", "0.1")), Fraction(options.get("min_lift") or 0)
    item_count = sum(len(itemset) == 1 for itemset in counts)
    kept = {}
    for (left, right), facts in rules(counts, total, *thresholds, widest).items():
        size = len(left | right)
        sides = range(1, size if widest == "all" else min(widest + 1, size))
        tests = 2 ** (size - 1) * comb(item_count, size) * sum(comb(size, side) for side in sides)
        p_value = fisher(*facts[:3], total) if significance else None
        is_named = (antecedent is None or left & antecedent) and (consequent is None or right <= consequent)
        if is_named and (p_value is None or p_value <= Fraction(significance) / tests):
            kept[left, right] = (*facts, p_value)
    return least, {itemset: flags for itemset, flags in itemsets(counts).items() if itemset in wanted}, kept


def border(baskets, min_count, max_length=None):
    """set -> count"""
    counts = Counter(frequent(baskets, 1))
    return {
        each: counts[each]
        for each in subsets(set().union(*baskets), max_length)
        if counts[each] < min_count and all(counts[part] >= min_count for part in subsets(each) if part != each)
    }


def bins(numbers, count):
    """The cuts: the value at each quantile, or the second lowest value where that would be the lowest."""
    ordered, distinct = sorted(numbers), sorted(set(numbers))
    quantiles = (ordered[place * len(ordered) // count] for place in range(1, count))
    return sorted({max(each, distinct[1]) for each in quantiles}) if distinct[1:] else []


def c_means(numbers, count):
    low, high = min(numbers), max(numbers)
    centres = [low + (high - low) * place / (count - 1) for place in range(count)]
    for _ in range(500):
        nearness = [[1 / max((x - centre) ** 2, 1e-60) for centre in centres] for x in numbers]
        weights = zip(*([(each / sum(row)) ** 2 for each in row] for row in nearness), strict=True)
        centres = [sum(w * x for w, x in zip(each, numbers, strict=True)) / sum(each) for each in weights]
    return centres


def memberships(number, peaks):
    """Of each term in turn, in 64ths."""
    number = min(max(number, peaks[0]), peaks[-1])
    risen = [min(1, max(0, (number - low) / (high - low))) for low, high in pairwise(peaks)]
    steps = [1, *(Fraction(floor(each * 64 + 0.5), 64) for each in risen), 0]
    return [higher - lower for higher, lower in pairwise(steps)]
