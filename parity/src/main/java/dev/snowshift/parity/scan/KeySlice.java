package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.KeyNumbers;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The keys that one scan reads: those whose number is in a list. */
final class KeySlice {
    static final KeySlice ALL = new KeySlice(null, new long[0], false);

    private final @Nullable KeyNumbers numbering;
    private final long[] numbers;
    private final boolean listsKeys;

    private KeySlice(@Nullable KeyNumbers numbering, long[] numbers, boolean listsKeys) {
        this.listsKeys = listsKeys;
        this.numbering = numbering;
        this.numbers = numbers;
    }

    static KeySlice ofBuckets(KeyNumbers buckets, long[] numbers) {
        return new KeySlice(buckets, numbers, false);
    }

    /** Splits the keys into as few slices as the engines' limits on a list allow. */
    static List<KeySlice> ofKeys(CheckPlan plan, LongStream keyNumbers) {
        long[] numbers = keyNumbers.sorted().distinct().toArray();
        int most = numbers.length == 0 ? 1 : mostItems(plan, plan.keyNumbers(), numbers[numbers.length - 1]);
        List<KeySlice> slices = new ArrayList<>();
        for (int start = 0; start < numbers.length; start += most) {
            slices.add(new KeySlice(
                    plan.keyNumbers(),
                    Arrays.copyOfRange(numbers, start, Math.min(numbers.length, start + most)),
                    true));
        }
        return slices;
    }

    /**
     * Returns how many keys are sure to fit in one IN list on both engines, taking each to be of the greatest length.
     */
    static int maxKeysPerQuery(CheckPlan plan) {
        return mostItems(plan, plan.keyNumbers(), plan.keyNumbers().count() - 1);
    }

    static int mostItems(CheckPlan plan, KeyNumbers numbering, long highest) {
        int bytes = numbering.constant(highest).length() + 1;
        return Math.min(
                plan.side(Role.SOURCE).dialect().mostListItems(bytes),
                plan.side(Role.TARGET).dialect().mostListItems(bytes));
    }

    /** Returns false if it takes whole buckets, or every row. */
    boolean listsKeys() {
        return listsKeys;
    }

    boolean isAll() {
        return numbering == null;
    }

    String select(CheckPlan plan, Role role, String list) {
        if (numbering == null) {
            return plan.side(role).select(list);
        }
        String items = Arrays.stream(numbers).mapToObj(numbering::constant).collect(Collectors.joining(","));
        return plan.side(role).select(list, numbering.sql(role) + " IN (" + items + ")");
    }
}
