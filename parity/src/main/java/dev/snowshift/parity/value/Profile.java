package dev.snowshift.parity.value;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A column's values on one side, in brief.
 *
 * @param values how many are not NULL
 * @param sum null unless they are all finite numbers
 * @param least null if there is none, or it is not known
 */
public record Profile(
        long values,
        @Nullable BigDecimal sum,
        @Nullable Object least,
        @Nullable Object greatest) {
    public static final Profile EMPTY = new Profile(0, BigDecimal.ZERO, null, null);

    /** Returns the profile of one value. Only numbers and times have a sum or an order here. */
    public static Profile of(Object value) {
        BigDecimal number = value instanceof Number ? Values.decimal(value) : null;
        Object ordered = value instanceof LocalDateTime ? value : number;
        return new Profile(1, number, ordered, ordered);
    }

    /** Returns the profile of this one's values and another's together. */
    public Profile plus(Profile other) {
        return new Profile(
                values + other.values,
                sum == null || other.sum == null ? null : sum.add(other.sum),
                pick(least, other.least, -1),
                pick(greatest, other.greatest, 1));
    }

    /** Returns the profile once some of its values have given way to others. An end is unknown if it may have gone. */
    public Profile replacing(Profile gone, Profile come) {
        boolean noneStay = gone.values == values;
        return new Profile(
                values - gone.values + come.values,
                sum == null || gone.sum == null || come.sum == null
                        ? null
                        : sum.subtract(gone.sum).add(come.sum),
                noneStay ? come.least : end(least, gone.least, come.least, -1),
                noneStay ? come.greatest : end(greatest, gone.greatest, come.greatest, 1));
    }

    private static @Nullable Object end(
            @Nullable Object before, @Nullable Object gone, @Nullable Object come, int direction) {
        if (before == null) {
            return null;
        }
        boolean stays = gone == null || direction * Values.ORDER.compare(before, gone) > 0;
        return stays || (come != null && direction * Values.ORDER.compare(come, before) >= 0)
                ? pick(before, come, direction)
                : null;
    }

    private static @Nullable Object pick(@Nullable Object one, @Nullable Object other, int direction) {
        return one == null || (other != null && direction * Values.ORDER.compare(other, one) > 0) ? other : one;
    }
}
