package dev.snowshift.parity.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowshift.parity.causes.ParsedRow;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.value.Role;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One side's row. Cells are indexed like the plan's pairs, and are parsed only when they are asked for. Two threads may both parse one. */
public final class Row implements ParsedRow {
    private static final int CELL_BYTES = 40;
    private static final int HASHED_BYTES = 40;

    private final List<ColumnPair> pairs;
    private final Role role;
    private final byte[] bytes;
    /** See {@link PackedRow#findCells}. */
    private final int[] bounds;

    private final @Nullable Object[] values;

    Row(List<ColumnPair> pairs, Role role, PackedRow record, int cells) {
        PackedRow own = record.copy();
        this.pairs = pairs;
        this.role = role;
        this.bytes = own.array();
        this.bounds = new int[2 * cells];
        this.values = new Object[pairs.size()];
        own.findCells(bounds);
    }

    @Override
    public @Nullable Object value(int column) {
        Object value = values[column];
        if (value == null && !isNull(column)) {
            value = pairs.get(column).agreement().parse(role, text(column, UTF_8));
            values[column] = value;
        }
        return value;
    }

    @Override
    public @Nullable Object spelling(int column) {
        return isNull(column) ? null : text(column, ISO_8859_1);
    }

    @Override
    public boolean isNull(int column) {
        return bounds[2 * column] == 0;
    }

    /** It leaves out the zeros and blanks at the end, which depend on a column's type, and the case of letters. */
    @Override
    public int roughHash(int column) {
        int from = bounds[2 * column];
        int to = Math.min(bounds[2 * column + 1], from + HASHED_BYTES);
        while (to > from
                && (bytes[to - 1] == '0' || bytes[to - 1] == '.' || bytes[to - 1] == ':' || bytes[to - 1] == ' ')) {
            to--;
        }
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + (bytes[at] | 0x20);
        }
        return hash;
    }

    @Override
    public int bytes() {
        return bytes.length + CELL_BYTES * values.length;
    }

    /** Returns a column's text as the engine gave it. */
    public @Nullable String text(int column) {
        return isNull(column) ? null : text(column, UTF_8);
    }

    /** Returns a value that is equal for two rows which agree in the chosen columns without the help of a tolerance. */
    List<@Nullable Object> identity(Predicate<ColumnPair> chosen) {
        List<@Nullable Object> identity = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i++) {
            if (chosen.test(pairs.get(i))) {
                identity.add(pairs.get(i).agreement().identity(role, value(i)));
            }
        }
        return identity;
    }

    /** Returns the columns in which this source row and a target row disagree. */
    List<Integer> differencesFrom(Row target) {
        List<Integer> changed = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i++) {
            ColumnPair pair = pairs.get(i);
            boolean plainlySame = pair.agreement().sameTextAgrees() && hasSameText(target, i);
            if (!pair.key() && !plainlySame && !pair.agreement().agree(value(i), target.value(i))) {
                changed.add(i);
            }
        }
        return changed;
    }

    long fingerprint() {
        long hash = 0;
        for (int i = 0; i < pairs.size(); i++) {
            hash = (hash + (isNull(i) ? 0 : text(i, ISO_8859_1).hashCode() + 1L)) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    private boolean hasSameText(Row other, int column) {
        int from = 2 * column;
        return isNull(column) == other.isNull(column)
                && Arrays.equals(
                        bytes, bounds[from], bounds[from + 1], other.bytes, other.bounds[from], other.bounds[from + 1]);
    }

    private String text(int column, Charset charset) {
        return new String(bytes, bounds[2 * column], bounds[2 * column + 1] - bounds[2 * column], charset);
    }
}
