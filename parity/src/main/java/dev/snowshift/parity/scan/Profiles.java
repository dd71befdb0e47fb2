package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Both sides' profiles, at the cost of no scan. If every row came to the client, they are taken there. Otherwise a query that
 * runs anyway takes one side's, and the other's are those with the rows that were fetched exchanged.
 */
public final class Profiles {
    /** Only so many of the first columns have a profile. */
    private static final int MOST_COLUMNS = 40;

    /** Some of one side's profiles by column, and how many rows they cover. */
    public record OfSide(Map<Integer, Profile> columns, long rows) {
        static final OfSide NONE = new OfSide(Map.of(), 0);
    }

    /** All the rows that are not proven equal, and how many pairs are. */
    private record Unproven(Both<CompletableFuture<RowTally>> tallies, Both<Long> rows, long provenRows) {
        RowTally of(Role role) {
            return Both.result(tallies.get(role));
        }

        long allRows(Role role) {
            return provenRows + rows.get(role);
        }
    }

    private final CheckPlan plan;
    private Both<OfSide> taken = new Both<>(OfSide.NONE, OfSide.NONE);
    private @Nullable Unproven unproven;

    Profiles(CheckPlan plan) {
        this.plan = plan;
    }

    /** Returns the columns that can have a profile. */
    static IntStream columns(CheckPlan plan) {
        return IntStream.range(0, Math.min(MOST_COLUMNS, plan.pairs().size()));
    }

    /** Returns whether one side's profile of a column follows from the other's. A rule may make unlike values hash alike. */
    static boolean followsFromTheOtherSide(CheckPlan plan, int column) {
        return plan.pairs().get(column).agreement().keepsValues();
    }

    /** Returns what is known of one side. */
    public OfSide of(Role role) {
        if (unproven == null) {
            return taken.get(role);
        }
        List<Profile> come = unproven.of(role).all();
        Map<Integer, Profile> known = new HashMap<>(taken.get(role).columns());
        for (int column = 0; column < come.size(); column++) {
            Profile other = taken.get(role.other()).columns().get(column);
            if (unproven.provenRows() == 0) {
                known.put(column, come.get(column));
            } else if (other != null && !known.containsKey(column) && followsFromTheOtherSide(plan, column)) {
                known.put(
                        column, other.replacing(unproven.of(role.other()).all().get(column), come.get(column)));
            }
        }
        return new OfSide(known, unproven.allRows(role));
    }

    /** Returns by column how many of the source's values are not NULL, where that is known. Pending rows are left out. */
    public Map<Integer, Long> sourceValues() {
        Map<Integer, Long> values = new HashMap<>();
        if (unproven != null) {
            List<Profile> pending = unproven.of(Role.SOURCE).pending();
            of(Role.SOURCE)
                    .columns()
                    .forEach((column, all) -> values.put(
                            column, all.values() - pending.get(column).values()));
        }
        return values;
    }

    /** Returns those of the columns that a census reads anyway whose profiles it should take. */
    public List<Integer> wantedOfTheCensus(List<Integer> read) {
        Map<Integer, Profile> known = of(Role.SOURCE).columns();
        return read.stream()
                .filter(column -> unproven != null
                        && column < MOST_COLUMNS
                        && !known.containsKey(column)
                        && followsFromTheOtherSide(plan, column))
                .toList();
    }

    /** A census leaves out the pending rows. If it saw other rows than the comparison did, as on a live table, it is of no use. */
    public void addCensus(OfSide census) {
        if (unproven != null
                && census.rows() + unproven.of(Role.SOURCE).pendingRows() == unproven.allRows(Role.SOURCE)) {
            List<Profile> pending = unproven.of(Role.SOURCE).pending();
            Map<Integer, Profile> source = new HashMap<>(taken.source().columns());
            census.columns().forEach((column, profile) -> source.put(column, profile.plus(pending.get(column))));
            taken = new Both<>(new OfSide(source, unproven.allRows(Role.SOURCE)), taken.target());
        }
    }

    void addSums(Both<OfSide> profiles) {
        taken = profiles;
    }

    /** Adds all the rows that are not proven equal. */
    void addFetched(Both<CompletableFuture<RowTally>> tallies, Both<Long> rows, long provenRows) {
        unproven = new Unproven(tallies, rows, provenRows);
        // A side that was read again from a newer snapshot may have outgrown its sums.
        taken = Both.of(role -> taken.get(role).rows() == provenRows + rows.get(role) ? taken.get(role) : OfSide.NONE);
    }
}
