package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Engine;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.SqlWords;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableName;
import dev.snowshift.connections.redshift.RedshiftDefinitions;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.sqlfiles.SqlFile;
import dev.snowshift.sqlfiles.confine.Confinement;
import dev.snowshift.sqlfiles.confine.Places;
import dev.snowshift.sqlfiles.confine.Unconfined;
import dev.snowshift.sqlfiles.run.Script;
import dev.snowshift.sqlfiles.translate.FileTranslator;
import dev.snowshift.sqlfiles.translate.TranslatedFile;
import dev.snowshift.translator.Finding;
import dev.snowshift.translator.Translation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads one job: what it names, what must come along, and what Snowflake is to run. It throws {@link Unproven} for a job that can't be run. */
final class JobPlanner {
    /** A view or a routine, with its CREATE statement. */
    private record Definition(String name, String sql) {}

    private final Job job;
    private final RealObjects real;
    private final Both<Engine> engines;
    private final FileTranslator translator;
    private final FixedClock clock;
    private final Both<NameUses> uses;
    private final List<Definition> definitions = new ArrayList<>();
    private final Set<Table> inputs = new LinkedHashSet<>();
    private final Set<TableName> views = new HashSet<>();
    private final Set<Long> routines = new HashSet<>();
    private final List<String> omitted = new ArrayList<>();
    private final List<String> created = new ArrayList<>();

    JobPlanner(Job job, RealObjects real, Both<Engine> engines, FileTranslator translator, FixedClock clock) {
        this.job = job;
        this.real = real;
        this.engines = engines;
        this.translator = translator;
        this.clock = clock;
        this.uses = Both.of(role -> new NameUses(role, real));
    }

    JobPlan plan() {
        List<Translation.Part> parts = translate().get(0).statements();
        if (parts.isEmpty()) {
            throw new Unproven("it has no statement");
        }
        List<Optional<List<NameUses.Named>>> written = new ArrayList<>();
        for (Translation.Part part : parts) {
            String sql = source(part);
            if (part.templated()) {
                throw new Unproven(place(part) + " holds a template or a parameter; give its value with --var");
            }
            written.add(record(Role.SOURCE, sql, place(part)));
        }
        List.copyOf(uses.source().named).forEach(this::bring);
        List<Translation> translations = translate();
        List<List<String>> snowflake = snowflake(translations.get(0), written);
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Translation.Part part = parts.get(i);
            steps.add(step(
                    part.number(),
                    part.line(),
                    written.get(i).isPresent() ? source(part) : "",
                    written.get(i).orElse(List.of()),
                    snowflake.get(i),
                    "Snowflake's " + place(part)));
            if (steps.get(i).verb().equals("create")) {
                created.add(source(part));
            }
        }
        bringForSnowflake();
        List<Step> setup = setup();
        inputs.forEach(input -> uses.target().schemas.add(RealObjects.schemaKey(real.target(input.name()))));
        return new JobPlan(
                job.path(),
                setup,
                steps,
                inputs,
                views,
                uses,
                omitted.stream().distinct().toList());
    }

    private List<Step> setup() {
        List<Translation> translations = translate();
        List<Step> setup = new ArrayList<>();
        for (int i = 0; i < definitions.size(); i++) {
            Definition definition = definitions.get(i);
            Translation translation = translations.get(i + 1);
            translation.errors().stream().findFirst().ifPresent(error -> {
                throw new Unproven(
                        "the translation of " + definition.name() + " needs a person first (" + error.code() + ")");
            });
            int before = uses.target().named.size();
            setup.add(step(0, 0, definition.sql(), List.of(), statements(translation.sql()), definition.name()));
            forgetCreation(uses.target(), before);
        }
        return setup;
    }

    /** Returns the job's translation, and then those of the definitions. Each knows what the others declare. */
    private List<Translation> translate() {
        List<SqlFile> files = Stream.concat(
                        Stream.of(job.redshift()), definitions.stream().map(Definition::sql))
                .map(sql -> new SqlFile(job.path(), Path.of("job.sql"), null, sql))
                .toList();
        if (files.get(0).isTranslated()) {
            throw new Unproven(
                    "it is marked as translated; name the Redshift original, and give this one's folder as --against");
        }
        return translator.translate(files).stream()
                .map(TranslatedFile::translation)
                .toList();
    }

    private List<List<String>> snowflake(Translation translation, List<Optional<List<NameUses.Named>>> admitted) {
        List<List<String>> translated = new ArrayList<>();
        List<Translation.Part> parts = translation.statements();
        for (int i = 0; i < parts.size(); i++) {
            Translation.Part part = parts.get(i);
            Optional<Finding> error = translation.errors().stream()
                    .filter(found -> found.statement() == part.number())
                    .findFirst();
            if (job.snowflake() == null && admitted.get(i).isPresent() && error.isPresent()) {
                throw new Unproven("the translation of " + place(part) + " needs a person first ("
                        + error.get().code() + "); mend a copy, and pass --against");
            }
            List<String> statements = statements(translation
                    .sql()
                    .substring(
                            i == 0 ? 0 : part.start(),
                            i + 1 < parts.size()
                                    ? parts.get(i + 1).start()
                                    : translation.sql().length()));
            translated.add(job.snowflake() == null && admitted.get(i).isEmpty() ? List.of() : statements);
        }
        return job.snowflake() == null
                ? translated
                : Alignment.of(
                        translated,
                        statements(job.snowflake()),
                        engines.target().dialect());
    }

    private List<String> statements(String snowflake) {
        try {
            return Script.of("Snowflake's SQL", snowflake, engines.target()).statements().stream()
                    .map(Script.Statement::sql)
                    .toList();
        } catch (SnowshiftException unreadable) {
            throw new Unproven(unreadable.describe());
        }
    }

    private Step step(
            int number, int line, String redshift, List<NameUses.Named> written, List<String> snowflake, String place) {
        List<String> admitted = new ArrayList<>();
        List<NameUses.Named> inSnowflake = new ArrayList<>();
        for (String statement : snowflake) {
            int known = omitted.size();
            record(Role.TARGET, statement, place).ifPresent(names -> {
                admitted.add(statement);
                inSnowflake.addAll(names);
            });
            if (redshift.isEmpty()) {
                // The job's own statement has been named already.
                omitted.subList(known, omitted.size()).clear();
            }
        }
        return new Step(
                number,
                line,
                redshift,
                admitted,
                new Both<>(written, inSnowflake),
                Step.verb(redshift, engines.source().dialect()),
                returns(redshift));
    }

    /** Returns what a statement's call gives back, by the definitions that have come along or that the job has made before it. */
    private CallResult.Kind returns(String statement) {
        List<String> words = words(statement);
        if (words.indexOf("(") < 2 || !words.get(0).equals("call")) {
            return CallResult.Kind.NOTHING;
        }
        return Stream.concat(definitions.stream().map(Definition::sql), created.stream())
                .map(definition -> CallResult.Kind.of(words(definition), words))
                .max(Comparator.naturalOrder())
                .orElse(CallResult.Kind.NOTHING);
    }

    private List<String> words(String statement) {
        return SqlWords.of(statement, engines.source().dialect()).stream()
                .map(SqlWords.Token::text)
                .toList();
    }

    /** Returns the tables that a statement writes, or empty if it is left out. */
    private Optional<List<NameUses.Named>> record(Role role, String sql, String place) {
        NameUses own = uses.get(role);
        int before = own.named.size();
        try {
            Confinement.of(sql, engines.get(role), own, clock);
        } catch (Unconfined unconfined) {
            String why = place + " is not run, since it could reach beyond the copies: " + unconfined.getMessage();
            if (!unconfined.changesNoRows()) {
                throw new Unproven(why);
            }
            omitted.add(why);
            own.named.subList(before, own.named.size()).clear();
            return Optional.empty();
        }
        return Optional.of(own.named.subList(before, own.named.size()).stream()
                .filter(NameUses.Named::writes)
                .toList());
    }

    /** A name with no schema brings every table that it could mean, since one too many does no harm. */
    private void bring(NameUses.Named named) {
        for (String schema : named.schema() == null ? List.copyOf(uses.source().searched) : List.of(named.schema())) {
            if (named.use() == Places.Use.CALL) {
                bringRoutines(schema, named.name());
            } else if (named.use() != Places.Use.CREATE_ROUTINE) {
                real.find(schema, named.name()).ifPresent(this::bring);
            }
        }
    }

    private void bring(Table table) {
        uses.source().schemas.add(table.name().schema());
        real.view(table)
                .ifPresentOrElse(
                        sql -> {
                            if (views.add(table.name())) {
                                define(new Definition("the view " + table.name(), sql));
                            }
                        },
                        () -> inputs.add(table));
    }

    private void bringRoutines(String schema, String name) {
        if (uses.source().named.stream()
                .anyMatch(named ->
                        named.use() == Places.Use.CREATE_ROUTINE && named.name().equals(name))) {
            return;
        }
        for (RedshiftDefinitions.Routine routine : real.routines) {
            if (routine.schema().equals(schema) && routine.name().equals(name) && routines.add(routine.id())) {
                if (!routine.language().matches("sql|plpgsql|plpythonu")) {
                    throw new Unproven("it is not run, since it calls the external function " + schema + "." + name);
                }
                String sql = real.definitions.definition(routine);
                if (!routine.isProcedure()
                        && sql.substring(0, sql.indexOf(" AS $")).matches("(?s).*[( ]numeric[,) ].*")) {
                    throw new Unproven("the catalog does not give the scale of the DECIMAL in the signature of "
                            + schema + "." + name + "; put its CREATE FUNCTION into the job");
                }
                define(new Definition("the routine " + schema + "." + name, sql));
            }
        }
    }

    private void define(Definition definition) {
        NameUses own = uses.source();
        int before = own.named.size();
        record(Role.SOURCE, definition.sql(), definition.name());
        forgetCreation(own, before);
        List.copyOf(own.named.subList(before, own.named.size())).forEach(this::bring);
        definitions.add(definition);
    }

    /** The first name in a definition is its own, which the job does not write. */
    private static void forgetCreation(NameUses uses, int first) {
        if (first < uses.named.size()) {
            uses.named.remove(first);
        }
    }

    /** Hand-written SQL may read a table that the job does not. Redshift's table of that name then stands in. */
    private void bringForSnowflake() {
        for (NameUses.Named named : job.snowflake() == null ? List.<NameUses.Named>of() : uses.target().named) {
            for (String schema : named.schema() == null ? uses.target().searched : Set.of(named.schema())) {
                Predicate<TableName> isMeant = table ->
                        (schema + "." + named.name()).equals(real.target(table).toString());
                if (named.use() != Places.Use.CALL
                        && Stream.concat(inputs.stream().map(Table::name), views.stream())
                                .noneMatch(isMeant)) {
                    real.find(schema.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT), named.key())
                            .filter(table -> isMeant.test(table.name()))
                            .ifPresent(this::bring);
                }
            }
        }
    }

    private String source(Translation.Part part) {
        return job.redshift().substring(part.sourceStart(), part.sourceEnd());
    }

    private static String place(Translation.Part part) {
        return "statement " + part.number() + " (line " + part.line() + ")";
    }
}
