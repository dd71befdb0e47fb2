package dev.snowshift.parity.plan;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.TypeRules;
import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Family;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.Values;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rules that a column is under, and describes them. */
public final class ColumnRuleResolver {
    /** One kind of rule. {@code words} describes it, or gives null if it is off. */
    private record Rule(String key, Set<Family> fits, Function<ColumnRules, @Nullable String> words) {}

    /** The words for the one rule that forgives nothing. */
    public static final String MUST_MATCH = "must match";

    private static final Set<Family> ANY = Set.of(Family.values());
    private static final Set<Family> TEXT = Set.of(Family.TEXT);
    private static final Set<Family> SCALAR = EnumSet.complementOf(EnumSet.of(Family.JSON));

    private static final List<Rule> RULES = List.of(
            new Rule(
                    "tolerance",
                    Set.of(Family.NUMBER, Family.TIMESTAMP, Family.TIME),
                    rules -> say("within %s", rules.tolerance())),
            new Rule(
                    "relative_tolerance",
                    Set.of(Family.NUMBER),
                    rules -> say("within %s of the source's value", rules.relativeTolerance())),
            new Rule(
                    "precision",
                    Set.of(Family.TIMESTAMP, Family.TIME),
                    rules -> say(
                            "cut to the %s",
                            rules.precision() == null ? null : rules.precision().word())),
            new Rule("truncate", Set.of(Family.NUMBER), rules -> say("cut to %s decimals", rules.truncate())),
            new Rule("null_as", SCALAR, rules -> say("NULL equals %s", rules.nullAs())),
            new Rule("unordered", TEXT, rules -> say("a list in any order, split at '%s'", rules.unordered())),
            new Rule(
                    "map",
                    SCALAR,
                    rules -> say(
                            "%s mapped",
                            rules.map().isEmpty()
                                    ? null
                                    : Amounts.count(rules.map().size(), "value"))),
            new Rule(
                    "references",
                    ANY,
                    rules -> say("looked up in %s, by " + String.join(", ", rules.by()), rules.references())),
            new Rule("time_zone", Set.of(Family.TIMESTAMP), rules -> say("source in %s", rules.timeZone())),
            new Rule("trim", TEXT, rules -> say("trimmed", rules.trim())),
            new Rule("ignore_case", TEXT, rules -> say("any letter case", rules.ignoreCase())),
            new Rule("null_as_empty", TEXT, rules -> say("NULL equals ''", rules.nullAsEmpty())),
            new Rule(
                    "ignore_paths",
                    Set.of(Family.JSON),
                    rules -> say(
                            "without %s",
                            rules.ignorePaths().isEmpty() ? null : String.join(", ", rules.ignorePaths()))),
            new Rule("source_expression", ANY, rules -> say("source is %s", rules.sourceExpression())),
            new Rule("target_expression", ANY, rules -> say("target is %s", rules.targetExpression())),
            new Rule("must_match", ANY, rules -> say(MUST_MATCH, rules.mustMatch())));

    private ColumnRuleResolver() {}

    /** Returns each rule that bears on the pair. */
    public static List<String> describe(ColumnPair pair) {
        Family family = Family.of(pair.agreement().kind(Role.SOURCE));
        return RULES.stream()
                .filter(rule -> rule.fits().contains(family))
                .filter(rule ->
                        !rule.key().equals("time_zone") || pair.agreement().zone() != null)
                .map(rule -> rule.words().apply(pair.agreement().rules()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns the rules in force. The column's own win over the check's for its type, and those over the project's. */
    static ColumnRules inForce(Check check, Column column, Both<Kind> kinds, ColumnRules own) {
        for (Rule rule : RULES) {
            if (rule.words().apply(own) != null && !rule.fits().contains(Family.of(kinds.source()))) {
                throw SnowshiftException.failure("columns." + column.name() + ": " + rule.key()
                                + " does not apply to a column of type " + column.type())
                        .hint("remove it");
            }
        }
        Stream.ofNullable(own.nullAs()).forEach(text -> requireValue(column, "null_as", kinds.target(), text));
        own.map().forEach((from, to) -> {
            requireValue(column, "map", kinds.source(), from);
            requireValue(column, "map", kinds.target(), to);
        });
        return own.over(forType(check.spec().types(), column, kinds))
                .over(forType(check.project().defaults().types(), column, kinds));
    }

    /** A value of another type would equal nothing, and the rule would silently do nothing. */
    private static void requireValue(Column column, String rule, Kind kind, String text) {
        boolean isReadAsText = kind.isText() || kind == Kind.UUID || kind == Kind.BINARY;
        if (!isReadAsText && Values.parse(kind, text) instanceof String) {
            throw SnowshiftException.failure("columns." + column.name() + ": " + rule
                            + " names a value that a column of type " + column.type() + " can't hold")
                    .hint("write numbers plainly, and dates as 2024-01-31");
        }
    }

    private static @Nullable ColumnRules forType(@Nullable TypeRules types, Column column, Both<Kind> kinds) {
        if (types == null) {
            return null;
        }
        return switch (kinds.source()) {
            case TEXT, PADDED_TEXT -> types.text();
            case SINGLE, DOUBLE -> types.floating();
            case EXACT ->
                column.type().isInteger() ? null : kinds.target().isFloat() ? types.floating() : types.decimal();
            case TIMESTAMP, INSTANT -> types.timestamp();
            case JSON -> types.json();
            case BOOLEAN, UUID, BINARY, DATE, TIME, INTERVAL -> null;
        };
    }

    private static @Nullable String say(String words, @Nullable Object setting) {
        if (setting == null || setting.equals(false)) {
            return null;
        }
        return words.replace("%s", setting instanceof BigDecimal number ? number.toPlainString() : setting.toString());
    }
}
