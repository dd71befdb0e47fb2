package dev.snowshift.parity.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowshift.config.support.Background;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whole rows of both sides, brought to the client and kept until they are paired. */
final class FetchedRows implements AutoCloseable {
    private final CheckPlan plan;
    private final boolean numbered;
    private final Both<Spill> spills = Both.of(role -> new Spill(0));
    private CompletableFuture<?> tallied = CompletableFuture.completedFuture(true);

    /** If {@code numbered}, each row carries its key's number, so that it can be asked for again. */
    FetchedRows(CheckPlan plan, boolean numbered) {
        this.plan = plan;
        this.numbered = numbered && plan.hashing().coversKey();
    }

    /** Returns how many each side has given. */
    Both<Long> fetch(List<KeySlice> slices) {
        return plan.onBothSides(role -> {
            for (KeySlice slice : slices) {
                read(role, slice);
                plan.scans().add(role, slice.isAll() ? "every row's values" : "the values of the suspect rows");
            }
            return spills.get(role).records();
        });
    }

    /** Starts to take the rows' profiles on another thread. The source's come first, since the causes ask for them. */
    Both<CompletableFuture<RowTally>> tally() {
        CompletableFuture<RowTally> source = Background.supply(() -> RowTally.of(plan, Role.SOURCE, spills.source()));
        CompletableFuture<RowTally> target =
                source.thenCompose(done -> Background.supply(() -> RowTally.of(plan, Role.TARGET, spills.target())));
        tallied = target;
        return new Both<>(source, target);
    }

    /** Passes on every key: to {@code same} if it is simply one row on each side with the same text, and otherwise to {@code each}. */
    void pairUp(Consumer<PackedRow> same, Consumer<KeyGroup> each) {
        KeyGroup.Reader reader = new KeyGroup.Reader(plan, numbered);
        boolean textDecides =
                plan.pairs().stream().allMatch(pair -> pair.agreement().sameTextAgrees());

        SpillJoin.groups(spills, (source, target) -> {
            if (textDecides
                    && source.size() == 1
                    && target.size() == 1
                    && source.get(0).compareTo(target.get(0)) == 0) {
                same.accept(source.get(0));
            } else {
                reader.read(source, target).forEach(each);
            }
        });
    }

    /** Passes on every key. */
    void forEachKey(Consumer<KeyGroup> each) {
        KeyGroup.Reader reader = new KeyGroup.Reader(plan, numbered);
        SpillJoin.groups(spills, (source, target) -> reader.read(source, target).forEach(each));
    }

    /**
     * Returns a select list of the compared columns, then the watermark's mark if there is one, then the key's number
     * if it is wanted.
     */
    static String selectList(CheckPlan plan, Role role, boolean numbered) {
        Dialect dialect = plan.side(role).dialect();
        List<String> list = new ArrayList<>();
        plan.pairs()
                .forEach(pair -> list.add(dialect.selectable(
                        pair.field(role).sql(), pair.field(role).type())));
        plan.lateness().ifPresent(late -> list.add(late.mark(role)));
        if (numbered) {
            list.add(plan.keyNumbers().sql(role));
        }
        return String.join(", ", list);
    }

    /** Spreads numbers that come in sequence. */
    static int mix(long value) {
        long mixed = value * 0x9E3779B97F4A7C15L;
        return (int) (((mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L) >>> 32);
    }

    /** The rows go as soon as the tally has read them. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        tallied.whenComplete((done, failure) -> {
            spills.source().close();
            spills.target().close();
        });
    }

    private void read(Role role, KeySlice slice) {
        Dialect dialect = plan.side(role).dialect();
        ColumnPair[] pairs = plan.pairs().toArray(ColumnPair[]::new);
        ColumnType[] types = new ColumnType[KeyGroup.Reader.width(plan, false)];
        for (int i = 0; i < types.length; i++) {
            types[i] = i < pairs.length ? pairs[i].field(role).type() : ColumnType.of(Kind.TEXT);
        }
        PackedRow.Writer writer = new PackedRow.Writer();
        plan.side(role).session().stream(
                slice.select(plan, role, selectList(plan, role, numbered)), types.length, row -> {
                    long hash = 0;
                    for (int i = 0; i < types.length; i++) {
                        byte[] cell = dialect.read(row, i + 1, types[i]);
                        writer.add(cell);
                        if (i < pairs.length && pairs[i].key()) {
                            hash = (hash + keyHash(pairs[i], role, cell)) * 0x9E3779B97F4A7C15L;
                        }
                    }
                    if (numbered) {
                        writer.add(Long.toString(plan.keyNumbers().read(row, types.length + 1))
                                .getBytes(UTF_8));
                    }
                    writer.moveTo(spills.get(role), mix(hash));
                });
    }

    /**
     * Returns a hash that is the same for keys that agree. Most keys are whole numbers, which need no parsing into
     * objects.
     */
    private static long keyHash(ColumnPair pair, Role role, byte @Nullable [] cell) {
        if (cell != null
                && pair.agreement().kind(role) == Kind.EXACT
                && !pair.agreement().readsSidesDifferently()
                && cell.length > 0
                && cell.length <= 18
                && cell[0] != '0') {
            long whole = 0;
            for (int i = 0; i < cell.length && whole >= 0; i++) {
                whole = cell[i] >= '0' && cell[i] <= '9' ? whole * 10 + (cell[i] - '0') : -1;
            }
            if (whole >= 0) {
                return whole;
            }
        }
        Object identity = pair.identity(role, cell);
        if (identity instanceof BigDecimal number && number.scale() <= 0 && number.precision() - number.scale() <= 18) {
            return number.longValue();
        }
        return identity == null ? -1 : identity.hashCode();
    }
}
