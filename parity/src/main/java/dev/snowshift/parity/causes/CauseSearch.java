package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.Evidence;
import dev.snowshift.parity.result.RowDifference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out why one check's rows differ: first how they pair, then the causes in columns, and then those of whole rows. */
final class CauseSearch {
    private final DifferingRows rows;
    private final List<ComparedColumn> fields;
    private final Counts counts;
    private final TableFacts facts;
    private final CheckContext context;
    private final List<RowPair> changedRows;
    private final SourceCounts source;
    /** Weeks that start on another day leave every row unpaired, and no other pairing says more. */
    private final Optional<Cause> weeks;

    private final Optional<KeyCauses> again;
    private final Optional<SecondPairing> pairing;
    /** Each column's changes, under the second pairing if there is one. */
    private final List<ChangeSample> changes;

    private final CauseList found = new CauseList();
    private final List<String> notes = new ArrayList<>();

    CauseSearch(DifferingRows rows, Counts counts, TableFacts facts, CheckContext context) {
        this.rows = rows;
        this.fields = rows.fields;
        this.counts = counts;
        this.facts = facts;
        this.context = context;
        List<RowPair> uniform = rows.samples.uniform();
        this.changedRows = uniform.stream().filter(RowPair::isPaired).toList();
        this.source = new SourceCounts(rows, changedRows, counts, facts);
        this.weeks = WeekStart.amongUnpaired(fields, uniform, counts);
        this.again = weeks.isPresent() || 2 * rows.nearKeys.paired() > counts.missing()
                ? Optional.empty()
                : KeyCauses.find(fields, rows.samples, counts, this::evidence);
        this.pairing = again.map(KeyCauses::pairing);
        this.changes = again.map(keys -> keys.changes(fields, rows.changes)).orElse(rows.changes);
    }

    Explanation explain() {
        explainColumns();
        List<String> lost = lostColumns();
        boolean stale = areUpdatesStale(lost);
        if (stale) {
            found.addPattern(StaleRows.KIND);
        }
        rows.segments
                .find(RowDifference.Kind.CHANGED, census())
                .ifPresent(segment -> explainBy(segment, !stale && lost.isEmpty()));
        explainUnpaired();
        if (!changes.stream().allMatch(ChangeSample::isWhole)) {
            notes.add("Causes that say \"about\" are counted on a uniform sample of the column's changes.");
        }
        return new Explanation(
                IgnoreRules.written(found.sorted(), fields, again, context),
                rows.hours()
                        .filter(hours -> hours.field().shown())
                        .flatMap(hours -> Timelines.of(hours, census().hours()))
                        .orElse(null),
                notes,
                new Explanation.Findings(found.patterns(), windows(stale), isStalled(), lost),
                details());
    }

    private Census census() {
        return source.await();
    }

    private TableEvidence evidence(SecondPairing other) {
        long paired = counts.matched() + other.rows() + (other.replacesChanges() ? 0 : counts.changed());
        return new TableEvidence(fields, paired, other.pairs(), column -> other.pairs(), source, facts, context);
    }

    private void explainColumns() {
        TableEvidence table = pairing.map(this::evidence)
                .orElseGet(() -> new TableEvidence(
                        fields,
                        counts.matched() + counts.changed(),
                        changedRows,
                        rows.samples::groupedBy,
                        source,
                        facts,
                        context));
        List<Cause> inColumns = ColumnCauses.find(table, changes);
        Optional<Cause> partial = rows.hours()
                .filter(any -> pairing.isEmpty())
                .flatMap(hours -> PartialPeriod.find(hours, table, counts));
        partial.ifPresent(found::add);
        boolean onlyPartial =
                partial.filter(cause -> cause.rows() == counts.changed()).isPresent();
        inColumns.stream().filter(cause -> !onlyPartial || !mayBePartial(cause)).forEach(found::add);
    }

    /** Lower numbers in one period may happen to fit these kinds too. */
    private static boolean mayBePartial(Cause cause) {
        return cause.kind().equals("value_mapping")
                || cause.kind().equals("constant_factor")
                || cause.kind().equals(StaleRows.KIND);
    }

    /** Returns whether a cause is a loader's respelling of this column, which is no sign of lost or stale data. */
    private boolean excuses(Cause cause, ComparedColumn field) {
        return field.name().equals(cause.column()) && pairing.isEmpty() && !Explainer.isOfRebuiltSql(cause.kind());
    }

    /** A time that another cause explains, such as a shifted one, only looks older. */
    private boolean areUpdatesStale(List<String> lost) {
        return rows.newest
                .staleBy(census())
                .filter(field -> found.rows(cause -> cause.kind().equals(StaleRows.KIND))
                        >= found.rows(cause -> excuses(cause, field)
                                || (field.name().equals(cause.column()) && lost.contains(field.name()))))
                .isPresent();
    }

    /** Another cause may say how a segment's rows changed, as when one currency's amounts are in cents. It is then only noted. */
    private void explainBy(Segment segment, boolean isTheOnlyPattern) {
        if (2 * (counts.changed() - found.rows(any -> true)) > segment.rows()
                && pairing.filter(SecondPairing::replacesChanges).isEmpty()) {
            found.add(segment.cause(), segment.isWhole());
        } else if (segment.isWhole() && isTheOnlyPattern && found.rows(cause -> excuses(cause, segment.field())) == 0) {
            found.addPattern(segment.cause().kind());
            notes.add(segment.cause().message());
        }
    }

    private void explainUnpaired() {
        CauseList ofRows = new CauseList();
        rows.unpaired.explain(
                counts, rows.nearKeys.paired(), rows.hours().orElse(null), census(), context.isCopied(), ofRows);
        weeks.ifPresent(found::add);
        again.flatMap(keys -> keys.cause(fields, counts, found.ignoredColumns()))
                .ifPresent(found::addFirst);
        long repaired = weeks.isPresent()
                ? counts.differing()
                : pairing.filter(any -> found.rows(all -> true) > 0)
                        .map(SecondPairing::rows)
                        .orElse(0L);
        found.addAll(ofRows, cause -> 2 * repaired < cause.rows() || isSurplus(cause));
    }

    /** Returns whether a cause of whole rows is about as large as the gap between the sides' sizes, which no pairing closes. */
    private boolean isSurplus(Cause cause) {
        return cause.rows() >= Share.FEWEST_IN_A_PATTERN
                && Math.abs(Math.abs(counts.missing() - counts.extra()) - cause.rows()) <= cause.rows() / 5;
    }

    /** With no census, nothing shows that the differences are not all among the newest rows. */
    private List<Evidence.Window> windows(boolean updatesAreStale) {
        long unplaced = counts.changed() + counts.missing();
        return source.wasRefused()
                ? List.of(new Evidence.Window(unplaced, unplaced))
                : rows.newest.windows(census(), counts, updatesAreStale);
    }

    private boolean isStalled() {
        Share missing = new Share(counts.missing(), census().rows());
        return rows.newest.areMissing(census(), missing)
                || rows.newest
                        .leading()
                        .filter(arrival -> rows.segments.anyStopsShort(arrival, census(), missing))
                        .isPresent();
    }

    private List<String> lostColumns() {
        Share table = new Share(counts.changed(), census().rows());
        return IntStream.range(0, fields.size())
                .filter(i -> rows.changedValues(i) >= SourceCounts.FEWEST_DIFFERENCES
                        && new Share(rows.changedValues(i), census().values().getOrDefault(i, Long.MAX_VALUE / 2))
                                .isMostlyLostIn(table))
                .mapToObj(i -> fields.get(i).name())
                .toList();
    }

    private Explanation.Details details() {
        return new Explanation.Details(
                fields.stream().anyMatch(ComparedColumn::key)
                        ? 0
                        : pairing.map(SecondPairing::rows).orElse(0L),
                changes.stream().map(ChangeSample::total).toList(),
                CommonChanges.in(fields, changes),
                pairing.isPresent() || weeks.isPresent() ? List.of() : rows.segments.listed(census()));
    }
}
