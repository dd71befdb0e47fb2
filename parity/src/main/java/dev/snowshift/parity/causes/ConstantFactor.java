package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.parity.causes.ValueChange.Pair;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers in another unit, or with the other sign. */
final class ConstantFactor implements Detector {
    private static final int MOST_DIGITS = 6;
    private static final int GUESSES = 12;
    private static final int MOST_PROBES = 300;
    private static final double FLOAT_NOISE = 1e-12;

    private record Factor(BigDecimal value, double slack) {
        boolean explains(Pair<BigDecimal> pair) {
            double target = pair.target().doubleValue();
            double error = Math.abs(pair.source().doubleValue() * value.doubleValue() - target);
            return target != 0 && error <= slack + FLOAT_NOISE * Math.abs(target);
        }
    }

    @Override
    public void examine(ColumnEvidence evidence) {
        // RANK is about a multiple of DENSE_RANK, but a rank has no unit.
        if (ColumnNameHints.isRank(evidence.field().name())) {
            return;
        }
        List<Pair<BigDecimal>> probes = TrialItems.of(
                evidence.pairs(ValueChange::numbers).stream()
                        .filter(pair ->
                                pair.source().signum() != 0 && pair.target().signum() != 0)
                        .toList(),
                MOST_PROBES);
        int decimals = probes.stream()
                .mapToInt(pair -> pair.target().stripTrailingZeros().scale())
                .reduce(0, Math::max);
        double rounding = Math.pow(10, -decimals) / 2;
        guesses(probes).stream()
                .flatMap(value -> List.of(new Factor(value, 0), new Factor(value, rounding)).stream())
                .filter(factor -> isBeyondChance(factor, probes))
                .max(Comparator.comparingLong(
                        factor -> probes.stream().filter(factor::explains).count()))
                .ifPresent(factor -> evidence.claim(
                        ColumnEvidence.where(ValueChange::numbers, factor::explains), finding(factor.value())));
    }

    /** Returns the factors to try, the simplest first. */
    private static List<BigDecimal> guesses(List<Pair<BigDecimal>> probes) {
        return IntStream.rangeClosed(1, MOST_DIGITS)
                .boxed()
                .flatMap(digits -> TrialItems.of(probes, GUESSES).stream()
                        .map(pair -> pair.target().divide(pair.source(), new MathContext(digits))))
                .map(BigDecimal::stripTrailingZeros)
                .filter(value -> value.compareTo(BigDecimal.ONE) != 0)
                .distinct()
                .toList();
    }

    /** Small numbers share ratios by chance, and adding a constant to like numbers resembles a factor near 1. */
    private static boolean isBeyondChance(Factor factor, List<Pair<BigDecimal>> probes) {
        List<BigDecimal> gaps = probes.stream()
                .filter(factor::explains)
                .map(pair -> pair.target().subtract(pair.source()).stripTrailingZeros())
                .toList();
        long different = gaps.stream().distinct().count();
        double share = (double) gaps.size() / probes.size();
        if (factor.slack() > 0) {
            return different >= 5 && share >= 0.8;
        }
        return (different >= 2 && share >= 0.9)
                || (different >= 3 && share >= 0.5)
                || (different >= 10 && share >= 0.1);
    }

    private static CauseWording finding(BigDecimal factor) {
        if (factor.compareTo(BigDecimal.ONE.negate()) == 0) {
            return CauseWording.of("constant_factor", "has the opposite sign in the target");
        }
        CauseWording finding =
                CauseWording.of("constant_factor", "is multiplied by " + Amounts.plain(factor) + " in the target");
        return factor.unscaledValue().intValue() == 1
                ? finding.because("it looks like another unit, or a misplaced decimal point")
                : finding;
    }
}
