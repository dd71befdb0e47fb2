package dev.snowshift.parity.plan;

import dev.snowshift.config.Percent;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.HashDialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.checks.Watermark;
import dev.snowshift.parity.method.MethodPolicy;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A check with its sides open, its columns paired and its hashes calibrated. All that is left is to scan. */
public final class CheckPlan {
    private static final int SAMPLE_SLICES = 1_000_000;

    private final Check check;
    private final ScanLog scans;
    private final Both<OpenSide> sides;
    private final ColumnPairing pairing;
    private final RowHashSql hashing;
    private final KeyNumbers keyNumbers;
    private final Optional<WatermarkSql> lateness;
    private final Map<Integer, Percent> totals = new TreeMap<>();

    /** {@code mayReadTails}: false once a scan has met {@link KeyNumbers.UnlikeKey}. */
    public CheckPlan(Check check, Both<OpenSide> sides, Calibration calibration, boolean mayReadTails, ScanLog scans) {
        this.check = check;
        this.scans = scans;
        this.sides = sides;
        this.pairing = new ColumnPairing(check, sides);
        boolean sameColumns = pairs().stream()
                .allMatch(pair -> pair.source().sql().equals(pair.target().sql()));
        if (sameColumns && sides.source().isSameAs(sides.target())) {
            throw SnowshiftException.failure("both sides are " + sides.source() + ", so comparing them proves nothing")
                    .hint("check the connections and names");
        }
        Watermark watermark = check.spec().watermark();
        this.lateness = Optional.ofNullable(watermark)
                .map(mark -> new WatermarkSql(mark, pairing.pairFor(mark.column(), "watermark", check), sides));
        check.spec().totals().forEach((name, allowed) -> totals.put(summable(name), allowed));
        if (check.spec().softDelete() != null) {
            dropSoftDeleted(pairing.targetColumn(check.spec().softDelete(), "soft_delete"));
        }
        this.hashing = new RowHashSql(
                pairs(),
                sides.map(side -> new RowHashSql.Bench(side.session(), side::from, side::restart)),
                calibration);
        boolean tailsSuit = MethodPolicy.triesHexKeys(check.method(), estimatedRows());
        this.keyNumbers = KeyNumbers.choose(hashing, pairs(), sides, mayReadTails && tailsSuit);
        if (check.spec().sample() != null) {
            keepSample(check.spec().sample().value().movePointLeft(2));
        }
    }

    public Check check() {
        return check;
    }

    public ScanLog scans() {
        return scans;
    }

    public OpenSide side(Role role) {
        return sides.get(role);
    }

    public ColumnPairing pairing() {
        return pairing;
    }

    public List<ColumnPair> pairs() {
        return pairing.pairs();
    }

    public RowHashSql hashing() {
        return hashing;
    }

    public KeyNumbers keyNumbers() {
        return keyNumbers;
    }

    public Optional<WatermarkSql> lateness() {
        return lateness;
    }

    /** Returns by how much each summed column's sums may differ, by the index of its pair. */
    public Map<Integer, Percent> totals() {
        return totals;
    }

    /** Returns the larger of the sides' estimates, or 0 or less if neither has one. */
    public long estimatedRows() {
        return Math.max(sides.source().estimatedRows(), sides.target().estimatedRows());
    }

    /** Returns SQL for a row's hash, which is a 60-bit number. */
    public String rowHash(Role role) {
        return side(role).dialect().hashing().hash(rowText(role));
    }

    /** Returns a select list of what {@link KeyNumbers#read} and {@link HashDialect#readHash} take. */
    public String numberAndHash(Role role) {
        return keyNumbers.sql(role) + ", " + side(role).dialect().hashing().selectableHash(rowText(role));
    }

    /** Works on both sides at once. If one fails, the other's query is cancelled. */
    public <T> Both<T> onBothSides(Function<Role, T> work) {
        return Both.inParallel(work, role -> side(role).session().cancel());
    }

    /** A source row past the watermark gets a text that the target can't match, so it is always looked at. */
    private String rowText(Role role) {
        return hashing.rowText(
                role,
                lateness.map(late -> role.pick(late.mark(role), "''")).stream().toArray(String[]::new));
    }

    private int summable(String name) {
        int index = pairing.indexOf(name, "totals");
        ColumnPair pair = pairs().get(index);
        Kind kind = pair.agreement().kind(Role.SOURCE);
        if (!(kind == Kind.EXACT || kind.isFloat()) || !sides.source().holds(pair.source(), kind)) {
            throw SnowshiftException.failure("totals: " + pair.name() + " is not a number in the source")
                    .hint("give it a source_expression that casts it");
        }
        return index;
    }

    private void dropSoftDeleted(Column flag) {
        Dialect dialect = sides.target().dialect();
        String value = dialect.quote(flag.name());
        sides.target()
                .keepPresent(
                        switch (flag.type().kind()) {
                            case BOOLEAN, EXACT -> value + " IS NULL OR " + dialect.isEqual(value, flag.type(), "0");
                            case DATE, TIMESTAMP, INSTANT -> value + " IS NULL";
                            default ->
                                throw SnowshiftException.failure(
                                                "soft_delete: " + flag.name() + " is not a flag or a time")
                                        .hint("give the target a where instead");
                        });
    }

    /**
     * Keeps only this fraction of the keys on both sides, from now on. They are chosen by the key's hash even for
     * integers, whose remainders can follow a pattern in the data.
     */
    public void keepSample(BigDecimal fraction) {
        if (!hashing.coversKey()) {
            throw SnowshiftException.failure("sample needs a key that both sides can hash")
                    .hint("remove sample");
        }
        long slices = fraction.movePointRight(6).setScale(0, RoundingMode.UP).longValueExact();
        for (Role role : Role.values()) {
            Dialect dialect = side(role).dialect();
            side(role)
                    .narrow(dialect.remainder(dialect.hashing().hashOfHex(hashing.keyDigest(role)), "" + SAMPLE_SLICES)
                            + " < " + slices);
        }
    }
}
