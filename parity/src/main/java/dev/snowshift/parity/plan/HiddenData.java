package dev.snowshift.parity.plan;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.MaskTrace;
import dev.snowshift.connections.Masks;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TransientFaults;
import dev.snowshift.parity.causes.MaskedValues;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a comparison that policies would make empty of meaning: two masks are equal, and hidden rows never differ. */
public final class HiddenData {
    /** With fewer rows, one value throughout is no sign of a mask. */
    private static final int FEWEST_ALIKE = 10;

    private final CheckPlan plan;
    private final Both<Optional<Masks>> masks;

    private HiddenData(CheckPlan plan) {
        this.plan = plan;
        this.masks = new Both<>(Role.SOURCE, Role.TARGET).inParallel(role -> {
            OpenSide side = plan.side(role);
            if (side.session().isExempt()) {
                return Optional.of(Masks.NONE);
            }
            if (Side.connectionOf(side.side()) != null) {
                side.session().catalog().requireAllRows(side.select("*"), side);
            }
            return side.masks();
        });
    }

    /** Throws if the check would prove nothing. Otherwise returns what its reader should know of the policies. */
    public static List<String> requireNone(CheckPlan plan) {
        HiddenData hidden = new HiddenData(plan);
        // A side that shows its true values differs from any mask, so one exempt login is enough.
        if (Stream.of(Role.values()).anyMatch(role -> plan.side(role).session().isExempt())) {
            return List.of();
        }
        refuse(
                hidden.pairs(pair -> Stream.of(Role.values()).allMatch(role -> hidden.has(role, pair, Masks::masked))),
                "both sides mask ");
        refuse(hidden.lookingMasked(), "a policy on one side and the values on both show a mask on ");
        return hidden.notes();
    }

    /** Returns the side's masks, or empty if the catalog would not say. */
    static Optional<Masks> masks(OpenSide side) {
        Table table = side.table();
        try {
            if (side.side() instanceof Side.OfQuery query) {
                return Optional.of(MaskTrace.of(side.session(), query.sql(), side.columns()));
            }
            return Optional.of(table == null ? Masks.NONE : MaskTrace.of(side.session(), table));
        } catch (SnowshiftException refused) {
            if (TransientFaults.isLostConnection(refused)) {
                throw refused;
            }
            side.restart();
            return Optional.empty();
        }
    }

    /** Returns whether a side's value is one of these columns, or an expression that names one. */
    static boolean reads(ColumnPair pair, Role role, Set<String> columns) {
        String expression = expression(pair, role);
        return columns.contains(pair.field(role).name())
                || (expression != null
                        && columns.stream()
                                .anyMatch(column -> Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(column) + "(?!\\w)")
                                        .matcher(expression)
                                        .find()));
    }

    private static @Nullable String expression(ColumnPair pair, Role role) {
        return role == Role.SOURCE
                ? pair.agreement().rules().sourceExpression()
                : pair.agreement().rules().targetExpression();
    }

    private static void refuse(List<ColumnPair> pairs, String problem) {
        if (!pairs.isEmpty()) {
            throw SnowshiftException.failure(problem + names(pairs) + ", and two masks prove nothing")
                    .hint(
                            "use a login that sees the true values and set exempt_from_policies: true on its connection, or use ignore");
        }
    }

    /** Redshift shows a mere reader no policy, a tag may carry one unseen, and a file may hold what a mask gave. */
    private List<ColumnPair> lookingMasked() {
        List<ColumnPair> suspects = pairs(pair -> hasAnywhere(pair, Masks::all)
                && Stream.of(Role.values()).allMatch(role -> expression(pair, role) == null));
        for (Role role : List.of(Role.TARGET, Role.SOURCE)) {
            Map<String, List<String>> values = FirstValues.of(
                    plan.side(role),
                    suspects.stream()
                            .map(pair -> pair.field(role).name())
                            .distinct()
                            .toList());
            suspects = suspects.stream()
                    .filter(pair -> looksMasked(
                            pair, values.getOrDefault(pair.field(role).name(), List.of())))
                    .toList();
        }
        return suspects;
    }

    private boolean looksMasked(ColumnPair pair, List<String> values) {
        return values.stream().anyMatch(MaskedValues::looksMasked)
                || (hasAnywhere(pair, Masks::masked)
                        && values.size() >= FEWEST_ALIKE
                        && Set.copyOf(values).size() == 1);
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (Role role : Role.values()) {
            List<ColumnPair> masked = pairs(pair -> has(role, pair, Masks::masked));
            if (masks.get(role).isEmpty()) {
                notes.add("The masking policies of " + plan.side(role) + " could not be read.");
            } else if (!masked.isEmpty()) {
                notes.add("A masking policy covers " + names(masked) + " in " + plan.side(role)
                        + ", so the values compared are those that this login sees.");
            }
        }
        return notes;
    }

    private boolean has(Role role, ColumnPair pair, Function<Masks, Set<String>> kind) {
        return reads(pair, role, kind.apply(masks.get(role).orElse(Masks.NONE)));
    }

    private boolean hasAnywhere(ColumnPair pair, Function<Masks, Set<String>> kind) {
        return has(Role.SOURCE, pair, kind) || has(Role.TARGET, pair, kind);
    }

    private List<ColumnPair> pairs(Predicate<ColumnPair> wanted) {
        return plan.pairs().stream().filter(wanted).toList();
    }

    private static String names(List<ColumnPair> pairs) {
        return pairs.stream().map(ColumnPair::name).collect(Collectors.joining(", "));
    }
}
