package dev.snowshift.parity;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.TransientFaults;
import dev.snowshift.parity.causes.Census;
import dev.snowshift.parity.causes.CensusRequest;
import dev.snowshift.parity.causes.TableFacts;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.plan.WatermarkSql;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.scan.KeyCounter;
import dev.snowshift.parity.scan.Profiles;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a check's sides for all that the differing rows can't tell, nearly always in one statement a side. Each statement is sent
 * when its first answer is wanted, and takes along what will be wanted later.
 */
final class QueriedFacts implements TableFacts {
    private static final String UNFILTERED = "the count of the rows that the filter leaves out";
    private static final String CENSUS = "counts of some columns, for the causes and the gate";

    private record TargetFacts(
            Map<Integer, Long> values, @Nullable String newest, OptionalLong unfiltered) {}

    private final CheckPlan plan;
    private final KeyCounter tally;
    private final Profiles profiles;
    private final Both<Optional<String>> unfilteredCounts;
    private final List<String> notes = new ArrayList<>();

    private CensusQuery.@Nullable Answer source;
    private @Nullable TargetFacts target;

    /** {@code unfilteredCounts} are each side's {@link OpenSide#countUnfiltered}, from before the scan took any sample. */
    QueriedFacts(CheckPlan plan, KeyCounter tally, Profiles profiles, Both<Optional<String>> unfilteredCounts) {
        this.profiles = profiles;
        this.plan = plan;
        this.tally = tally;
        this.unfilteredCounts = unfilteredCounts;
    }

    @Override
    public Optional<Census> census(CensusRequest request) {
        return attempt(Role.SOURCE, () -> (source == null ? source(request) : countAgain(request)).census());
    }

    @Override
    public Map<Integer, Long> knownSourceValues() {
        return profiles.sourceValues();
    }

    @Override
    public OptionalLong targetValues(int column) {
        Profile known = profiles.of(Role.TARGET).columns().get(column);
        if (known != null) {
            return OptionalLong.of(known.values());
        }
        return attempt(Role.TARGET, this::target).map(facts -> facts.values().get(column)).stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    /** Returns the source's sum of a column whose sums differ, or null if it is not finite. */
    @Nullable
    BigDecimal sourceSum(int column) {
        String sum = source(CensusRequest.NOTHING).sums().getOrDefault(column, "0");
        return Values.decimal(Values.parse(Kind.EXACT, sum));
    }

    /** Returns the text of the target's newest watermark, if the target is behind. */
    @Nullable
    String targetNewest() {
        return target().newest();
    }

    /** Returns how many of a side's rows its filter leaves out. */
    long filteredOut(Role role, Counts kept) {
        Optional<String> sql = unfilteredCounts.get(role);
        if (sql.isEmpty()) {
            return 0;
        }
        OptionalLong known = role.pick(
                source == null ? OptionalLong.empty() : source.added(),
                target == null ? OptionalLong.empty() : target.unfiltered());
        long all = known.orElseGet(() -> {
            plan.scans().add(role, UNFILTERED);
            return Long.parseLong(plan.side(role).session().value(sql.get()));
        });
        return Math.max(0, all - role.pick(kept.sourceRows(), kept.targetRows()));
    }

    List<String> notes() {
        return notes;
    }

    private CensusQuery.Answer source(CensusRequest request) {
        if (source == null) {
            Function<List<Integer>, CensusQuery.Answer> run = profiled -> new CensusQuery(
                            plan, request, profiles.sourceValues(), tally.sums().differingColumns(), profiled)
                    .run(unfilteredCounts.source());
            List<Integer> profiled = profiles.wantedOfTheCensus(request.counted());
            // A sum may overflow, and the census matters more.
            source = profiled.isEmpty()
                    ? run.apply(List.of())
                    : PlanContext.attempt(plan, () -> Optional.of(run.apply(profiled)))
                            .orElseGet(() -> run.apply(List.of()));
            profiles.addCensus(
                    new Profiles.OfSide(source.profiles(), source.census().rows()));
            IntStream.range(0, source.passes()).forEach(pass -> plan.scans().add(Role.SOURCE, CENSUS));
        }
        return source;
    }

    private CensusQuery.Answer countAgain(CensusRequest request) {
        plan.scans().add(Role.SOURCE, "a count of each value, in the columns that seem to be mapped");
        return new CensusQuery(plan, request, Map.of(), List.of(), List.of()).run(Optional.empty());
    }

    private TargetFacts target() {
        if (target == null) {
            OpenSide side = plan.side(Role.TARGET);
            List<Integer> columns = IntStream.range(0, plan.pairs().size())
                    .filter(column -> tally.changedIn(column) > 0)
                    .boxed()
                    .toList();
            Optional<String> unfiltered = unfilteredCounts.target();
            List<String> list = new ArrayList<>();
            list.add(plan.lateness().flatMap(WatermarkSql::targetNewest).orElse("''") + " AS snowshift_newest");
            columns.forEach(column -> list.add(
                    "COUNT(" + side.countable(plan.pairs().get(column).target()) + ") AS snowshift_values_" + column));
            list.add("COUNT(*) AS snowshift_rows");
            String sql = "SELECT facts.*, "
                    + unfiltered.map(count -> "(" + count + ")").orElse("0") + " FROM ("
                    + side.select(String.join(", ", list)) + ") facts";
            target = side.session()
                    .list(sql, row -> {
                        Map<Integer, Long> values = new HashMap<>();
                        for (int i = 0; i < columns.size(); i++) {
                            values.put(columns.get(i), row.getLong(i + 2));
                        }
                        return new TargetFacts(values, row.getString(1), OptionalLong.of(row.getLong(list.size() + 1)));
                    })
                    .get(0);
            plan.scans().add(Role.TARGET, CENSUS);
        }
        return target;
    }

    /** A query that only the causes need may be refused without costing the check. */
    private <T> Optional<T> attempt(Role role, Supplier<T> query) {
        try {
            return Optional.of(query.get());
        } catch (SnowshiftException refused) {
            if (TransientFaults.isLostConnection(refused)) {
                throw refused;
            }
            Trace.origin(refused);
            notes.add("The " + role + " refused a count of its rows, so some causes may be missing."
                    + role.pick(" The gate takes every difference to be among the newest rows.", ""));
            plan.side(role).restart();
            return Optional.empty();
        }
    }
}
