package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.stream.Stream;

/**
 * The profiles of the rows that one side has sent.
 *
 * @param all by column
 * @param pending the same of those rows that are past the watermark
 */
record RowTally(List<Profile> all, List<Profile> pending, long pendingRows) {
    static RowTally of(CheckPlan plan, Role role, Spill records) {
        Columns all = new Columns(plan, role);
        Columns pending = new Columns(plan, role);
        int[] bounds = new int[2 * KeyGroup.Reader.width(plan, false)];
        boolean isMarked = plan.lateness().isPresent();
        records.forEach(row -> {
            row.findCells(bounds);
            all.add(row.array(), bounds);
            if (isMarked && bounds[bounds.length - 1] > 0) {
                pending.add(row.array(), bounds);
            }
        });
        return new RowTally(all.profiles(), pending.profiles(), pending.rows);
    }

    private static final class Columns {
        private final ColumnTally[] tallies;
        private long rows;

        Columns(CheckPlan plan, Role role) {
            this.tallies = Profiles.columns(plan)
                    .mapToObj(column -> ColumnTally.of(plan.pairs().get(column), role))
                    .toArray(ColumnTally[]::new);
        }

        void add(byte[] bytes, int[] bounds) {
            rows++;
            for (int i = 0; i < tallies.length; i++) {
                if (bounds[2 * i] > 0) {
                    tallies[i].add(bytes, bounds[2 * i], bounds[2 * i + 1]);
                }
            }
        }

        List<Profile> profiles() {
            return Stream.of(tallies).map(ColumnTally::profile).toList();
        }
    }
}
