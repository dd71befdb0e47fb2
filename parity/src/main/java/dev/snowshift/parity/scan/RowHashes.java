package dev.snowshift.parity.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowshift.connections.Dialect;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.plan.RowText;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Narrows the suspects to single keys, by bringing each row's key number and hash to the client. */
final class RowHashes {
    private final CheckPlan plan;
    private final List<ColumnPair> streamed;
    private final DifferingKeys differing;

    RowHashes(CheckPlan plan, boolean mayCount) {
        this.plan = plan;
        this.differing = new DifferingKeys(plan, mayCount);
        this.streamed = plan.hashing().streamed();
    }

    /** Returns the keys whose hashes differ, or empty if the sides changed since the suspects were counted. */
    Optional<Suspects> narrow(Suspects wide) {
        try (Spill source = new Spill(0);
                Spill target = new Spill(0)) {
            Both<Spill> spills = new Both<>(source, target);
            Both<Long> seen = plan.onBothSides(role -> read(role, wide.slices(), spills.get(role)));
            if (!wide.rowCountsMatch(seen)) {
                return Optional.empty();
            }
            SpillJoin.groups(spills, this::compare);
            return Optional.of(differing.narrow(wide, seen));
        }
    }

    String selectList(Role role) {
        Dialect dialect = plan.side(role).dialect();
        return plan.numberAndHash(role)
                + streamed.stream()
                        .map(pair -> ", "
                                + dialect.selectable(
                                        pair.field(role).sql(), pair.field(role).type()))
                        .collect(Collectors.joining());
    }

    private long read(Role role, List<KeySlice> slices, Spill spill) {
        ByteBuffer record = ByteBuffer.allocate(2 * Long.BYTES);
        MessageDigest md5 = RowText.newMd5();
        Dialect dialect = plan.side(role).dialect();
        for (KeySlice slice : slices) {
            long before = spill.records();
            plan.side(role).session().stream(slice.select(plan, role, selectList(role)), row -> {
                long number = plan.keyNumbers().read(row, 1);
                long covered = dialect.hashing().readHash(row, 2);
                long hash = streamed.isEmpty() ? covered : withStreamed(covered, role, row, md5);
                spill.add(
                        FetchedRows.mix(number),
                        record.putLong(0, number).putLong(Long.BYTES, hash).array(),
                        record.capacity());
            });
            plan.scans().add(role, "each row's hash", spill.records() - before);
        }
        return spill.records();
    }

    /** Adds the columns that the databases can't hash, which are hashed here by their parsed values. */
    private long withStreamed(long covered, Role role, ResultSet row, MessageDigest md5) throws SQLException {
        StringBuilder text = new StringBuilder().append(covered);
        for (int i = 0; i < streamed.size(); i++) {
            ColumnPair pair = streamed.get(i);
            Field field = pair.field(role);
            byte[] cell = plan.side(role).dialect().read(row, 3 + i, field.type());
            String value = pair.agreement().fingerprint(role, pair.value(role, cell));
            text.append('|').append(value.length()).append(':').append(value);
        }
        return ByteBuffer.wrap(md5.digest(text.toString().getBytes(UTF_8))).getLong();
    }

    /** A number with one row on each side and one hash is proven. Any other may be a repeated key, and gets a look. */
    private void compare(List<PackedRow> source, List<PackedRow> target) {
        source.sort(null);
        target.sort(null);
        for (int from = 0, to = 0; from < source.size() || to < target.size(); ) {
            long number = Math.min(numberAt(source, from), numberAt(target, to));
            int inSource = 0;
            int inTarget = 0;
            for (; numberAt(source, from) == number; from++) {
                inSource++;
            }
            for (; numberAt(target, to) == number; to++) {
                inTarget++;
            }
            if (inSource != 1 || inTarget != 1 || source.get(from - 1).compareTo(target.get(to - 1)) != 0) {
                differing.add(number, inSource, inTarget);
            } else {
                differing.addEqual(number);
            }
        }
    }

    private static long numberAt(List<PackedRow> records, int index) {
        return index < records.size() ? records.get(index).longAt(0) : Long.MAX_VALUE;
    }
}
