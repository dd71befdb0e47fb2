package dev.snowshift.parity.scan;

import dev.snowshift.config.Digest;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.result.ProofLines;
import dev.snowshift.parity.result.ProofStore;
import dev.snowshift.parity.value.Role;
import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** One side's sums from an earlier run. They stand for as long as its warehouse vouches that the table has not changed. */
final class StoredSums {
    private static final String FORMAT = "snowshift-sums 1";

    private final ProofStore store;
    private final String name;
    private final Optional<String> context;

    /** {@code sql} is the query that takes the sums. */
    StoredSums(CheckPlan plan, Role role, String sql, ProofStore store) {
        OpenSide side = plan.side(role);
        String connection = Side.connectionOf(side.side());
        this.store = store;
        this.name = Digest.of(plan.check().name(), role.toString()) + ".sums";
        // What follows FROM names the moment of the snapshot, so it differs in every run.
        this.context = side.changeMark()
                .filter(mark -> connection != null
                        && plan.pairs().stream()
                                .allMatch(pair -> pair.agreement().rules().readsOnlyItsColumn()))
                .map(mark -> Digest.of(
                        mark,
                        plan.check().project().addressOf(Objects.requireNonNull(connection)),
                        side.summary(null).subject(),
                        side.columns().toString(),
                        sql.replace(side.from(), "")));
    }

    Optional<Map<Long, BucketSums.Bucket>> read() {
        try {
            return context.flatMap(same -> store.read(name).flatMap(bytes -> ProofLines.parse(bytes, FORMAT, same)))
                    .map(lines -> lines.stream()
                            .map(line -> line.split(" ", -1))
                            .collect(Collectors.toMap(
                                    fields -> Long.parseLong(fields[0]),
                                    fields -> new BucketSums.Bucket(
                                            Long.parseLong(fields[1]),
                                            new BigInteger(fields[2]),
                                            Long.parseLong(fields[3])))));
        } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException damaged) {
            return Optional.empty();
        }
    }

    /** Stores the sums if the side can vouch for them. */
    void keep(Map<Long, BucketSums.Bucket> sums) {
        context.ifPresent(same -> store.write(
                name,
                ProofLines.bytes(
                        FORMAT,
                        same,
                        sums.entrySet().stream()
                                .map(entry ->
                                        entry.getKey() + " " + entry.getValue().rows() + " "
                                                + entry.getValue().sum() + " "
                                                + entry.getValue().duplicates()))));
    }
}
