package dev.snowshift.parity;

import dev.snowshift.connections.Kind;
import dev.snowshift.parity.causes.ComparedColumn;
import dev.snowshift.parity.causes.Explainer;
import dev.snowshift.parity.causes.Explanation;
import dev.snowshift.parity.causes.TableFacts;
import dev.snowshift.parity.checks.Watermark;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.Privacy;
import dev.snowshift.parity.result.Breakdown;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Cell;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.scan.Difference;
import dev.snowshift.parity.scan.KeyCounter;
import dev.snowshift.parity.scan.Profiles;
import dev.snowshift.parity.scan.Row;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands a scan's differences to an {@link Explainer}. A check that finds none pays nothing for it. */
final class CauseCollector {
    private final CheckPlan plan;
    private final Batches<Difference> batches = new Batches<>(this::explain);
    private @Nullable Explainer explainer;

    CauseCollector(CheckPlan plan) {
        this.plan = plan;
    }

    void add(Difference difference, Privacy privacy) {
        if (explainer == null) {
            explainer = new Explainer(IntStream.range(0, plan.pairs().size())
                    .mapToObj(i -> field(plan.pairs().get(i), !privacy.masked().get(i)))
                    .toList());
        }
        batches.add(difference, bytes(difference.source()) + bytes(difference.target()));
    }

    private static long bytes(@Nullable Row row) {
        return row == null ? 0 : row.bytes();
    }

    private void explain(Difference difference) {
        Explainer explainer = Objects.requireNonNull(this.explainer);
        Row source = difference.source();
        Row target = difference.target();
        if (source != null && target != null) {
            explainer.changed(source, target, difference.changedColumns());
        } else if (source != null) {
            explainer.missing(source, difference.keyRepeats());
        } else if (target != null) {
            explainer.extra(target, difference.keyRepeats());
        }
    }

    Explanation finish(KeyCounter tally, TableFacts facts, BuildFiles files) {
        batches.finish();
        Explanation found = explainer == null
                ? Explanation.NONE
                : explainer.explain(
                        tally.sample().orElseGet(tally::counts), tally.matchedRows(), facts, new PlanContext(plan));
        List<Cause> causes = Stream.concat(
                        found.causes().stream()
                                .map(cause -> tally.sample()
                                        .map(sample -> scaled(cause, sample, tally.counts()))
                                        .orElse(cause)),
                        RenamedColumns.find(plan, tally.counts()).stream())
                .sorted(Comparator.comparingLong(Cause::rows).reversed())
                .map(cause -> withFile(cause, files))
                .toList();
        return new Explanation(causes, found.timeline(), found.notes(), found.findings(), found.details());
    }

    private Cause withFile(Cause cause, BuildFiles files) {
        boolean isInTheSql = Explainer.isOfRebuiltSql(cause.kind())
                || cause.kind().equals("segment")
                || cause.message().contains("the translation rule");
        return (isInTheSql ? files.of(plan.check()) : Optional.<String>empty())
                .map(file -> new Cause(
                        cause.column(),
                        cause.kind(),
                        cause.rows(),
                        cause.message() + " The table is built by " + file + ".",
                        cause.yaml()))
                .orElse(cause);
    }

    /** {@code privacy} is asked only if there is a profile to show. */
    Breakdown breakdown(Explanation why, Profiles profiles, Supplier<Privacy> privacy) {
        Both<Profiles.OfSide> known = Both.of(profiles::of);
        List<Integer> columns = known.source().columns().keySet().stream()
                .filter(known.target().columns()::containsKey)
                .sorted()
                .toList();
        List<Boolean> masked = columns.isEmpty() ? List.of() : privacy.get().masked();
        return new Breakdown(
                why.details().pairedByLikeness(),
                columns.stream()
                        .map(column -> {
                            ComparedColumn field = field(plan.pairs().get(column), !masked.get(column));
                            Both<Breakdown.Summary> sides = Both.of(role -> summary(
                                    field,
                                    role,
                                    known.get(role).columns().getOrDefault(column, Profile.EMPTY),
                                    known.get(role).rows()));
                            return new Breakdown.Profile(field.name(), sides.source(), sides.target());
                        })
                        .toList(),
                why.details().changes(),
                why.details().segments());
    }

    private static Breakdown.Summary summary(ComparedColumn field, Role role, Profile profile, long rows) {
        Kind kind = field.agreement().kind(role);
        boolean number = kind == Kind.EXACT || kind.isFloat();
        // The last digits of a float's sum depend on the order of the rows.
        Function<@Nullable Object, @Nullable Cell> cell = value -> value == null
                ? null
                : field.cell(
                        kind.isFloat() && value instanceof BigDecimal real
                                ? real.round(new MathContext(kind == Kind.SINGLE ? 6 : 12))
                                        .stripTrailingZeros()
                                : value);
        boolean ordered = (number || kind.isDateOrTimestamp()) && profile.values() > 0;
        return new Breakdown.Summary(
                rows - profile.values(),
                ordered,
                number && ordered && !field.key() ? cell.apply(profile.sum()) : null,
                ordered ? cell.apply(profile.least()) : null,
                ordered ? cell.apply(profile.greatest()) : null);
    }

    private static Cause scaled(Cause cause, Counts sample, Counts whole) {
        long rows = Math.round((double) cause.rows() * (double) whole.differing() / (double) sample.differing());
        return new Cause(cause.column(), cause.kind(), rows, "In a sample: " + cause.message(), cause.yaml());
    }

    private ComparedColumn field(ColumnPair pair, boolean shown) {
        Watermark watermark = plan.check().spec().watermark();
        return new ComparedColumn(
                pair.name(),
                pair.identifies() && plan.pairing().hasKey(),
                shown,
                watermark != null && watermark.column().equalsIgnoreCase(pair.name()),
                pair.target().type(),
                pair.agreement());
    }
}
