package dev.snowshift.parity.result;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How the rows paired.
 *
 * @param pending keys left out because their rows may still be on the way
 * @param duplicateKeys keys that repeat on either side
 */
public record Counts(
        long sourceRows,
        long targetRows,
        long matched,
        long changed,
        long missing,
        long extra,
        long pending,
        long duplicateKeys) {

    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0, 0);

    public long differing() {
        return changed + missing + extra;
    }

    public long compared() {
        return matched + differing();
    }

    /** Returns how many of the source's rows were compared, which leaves out the pending ones. */
    public long comparedInSource() {
        return matched + changed + missing;
    }

    /** Returns the parity, cut at ten decimals and never rounded up, or null if nothing was compared. */
    public @Nullable BigDecimal parityPercent() {
        return compared() == 0
                ? null
                : BigDecimal.valueOf(matched)
                        .movePointRight(2)
                        .divide(BigDecimal.valueOf(compared()), 10, RoundingMode.DOWN);
    }
}
