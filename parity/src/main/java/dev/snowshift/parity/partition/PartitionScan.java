package dev.snowshift.parity.partition;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.config.Digest;
import dev.snowshift.config.Partitioning;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.Coverage;
import dev.snowshift.parity.result.Evidence;
import dev.snowshift.parity.result.ProofStore;
import dev.snowshift.parity.result.SideSummary;
import dev.snowshift.parity.scan.KeyCounter;
import dev.snowshift.parity.scan.KeyWatcher;
import dev.snowshift.parity.scan.TableCounts;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** One run of a partitioned check: it narrows the sides to the partitions that are due, and adds the others' counts afterwards. */
public final class PartitionScan {
    /** The partitions to read besides those that are due. */
    public record Request(boolean everything, Set<Long> also) {
        public static final Request DUE = new Request(false, Set.of());
        public static final Request EVERYTHING = new Request(true, Set.of());
    }

    private final CheckPlan plan;
    private final Partitioning settings;
    private final Request request;
    private final ProofStore store;
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final String context;
    private final PartitionCounts counts;
    private final Map<Long, Proof> proofs = new TreeMap<>();
    private final NavigableSet<Long> all;
    private final Set<Long> proven;
    private final Set<Long> neighbours;
    private final ProofCounter counter;
    private final List<String> notes = new ArrayList<>();

    /** Counts every partition, and narrows the plan's sides. */
    public PartitionScan(CheckPlan plan, Partitioning settings, ProofStore store, Request request) {
        this.plan = plan;
        this.settings = settings;
        this.store = store;
        this.request = request;
        this.context = contextOf(plan);
        int column = plan.pairing().indexOf(settings.column(), "partition");
        Both<PartitionSql> sql = sqlOf(plan, settings);
        this.counts = new PartitionCounts(plan, sql);
        this.all = counts.all();
        if (!request.everything()) {
            load();
        }
        NavigableMap<Long, String> states = new TreeMap<>();
        all.forEach(partition -> states.put(partition, counts.state(partition)));
        PartitionSchedule schedule = new PartitionSchedule(settings, states, proofs, now);
        this.proven = schedule.withLinks(schedule.due(request.also()));
        // Sums are taken by the partition in which a row lies, so no key may straddle what is read and what is not.
        for (boolean grew = !plan.totals().isEmpty(); grew; ) {
            grew = proven.addAll(schedule.withLinks(proven));
        }
        this.neighbours = schedule.withLinks(proven);
        neighbours.removeAll(proven);
        neighbours.retainAll(all);
        proven.retainAll(all);
        proofs.keySet().retainAll(all);
        this.counter = new ProofCounter(plan, column, sql, neighbours, all.size());
        Set<Long> read = read();
        for (Role role : Role.values()) {
            plan.side(role)
                    .keepPartitions(
                            read.size() == all.size() ? null : sql.get(role).condition(read, all),
                            counts.rows(role, read));
        }
    }

    /** Returns the check's partitions, unless a side is a CSV file, which has to be read whole in any case. */
    public static Optional<Partitioning> settingsOf(CheckPlan plan) {
        return Optional.ofNullable(plan.check().spec().partition())
                .filter(settings -> plan.side(Role.SOURCE).isTyped()
                        && plan.side(Role.TARGET).isTyped());
    }

    /** Returns the statement that counts a side's partitions. */
    public static String countingSql(CheckPlan plan, Partitioning settings, Role role) {
        return PartitionCounts.sql(plan, role, sqlOf(plan, settings).get(role));
    }

    public KeyWatcher watcher() {
        return counter;
    }

    /** Returns the whole table's counts, given those of the scan. Throws {@link MorePartitions} if they can't be known yet. */
    public TableCounts complete(KeyCounter tally) {
        Counts scanned = tally.counts();
        requireCountedRows(scanned);
        boolean hasHiddenRepeats = scanned.duplicateKeys() > counter.repeatedKeys(proven);
        if (hasHiddenRepeats && plan.hashing().coversKey()) {
            counter.locateRepeats();
        }
        Map<Long, Proof> renewed = new TreeMap<>();
        for (long partition : proven) {
            Proof before = proofs.get(partition);
            Instant moved = before == null
                    ? proofs.isEmpty() ? Instant.EPOCH : now
                    : before.state().equals(counts.state(partition)) ? before.moved() : now;
            renewed.put(partition, counter.proof(partition, counts, now, moved));
        }
        requireNoPartnerOutside(renewed);
        proofs.putAll(renewed);
        List<Proof> kept =
                kept().stream().map(proofs::get).map(Objects::requireNonNull).toList();
        ToLongFunction<ToLongFunction<Counts>> sum =
                count -> kept.stream().map(Proof::counts).mapToLong(count).sum();
        long neighbouring = counts.rows(Role.SOURCE, neighbours);
        long ownedByNeighbours = neighbours.stream()
                .mapToLong(partition -> counter.ownedRows(partition, counts))
                .sum();
        return new TableCounts(
                new Counts(
                        scanned.sourceRows() - neighbouring + sum.applyAsLong(Counts::sourceRows),
                        scanned.targetRows()
                                - counts.rows(Role.TARGET, neighbours)
                                + sum.applyAsLong(Counts::targetRows),
                        scanned.matched()
                                - (ownedByNeighbours - counter.skippedSourceRows())
                                + sum.applyAsLong(Counts::matched),
                        scanned.changed() + sum.applyAsLong(Counts::changed),
                        scanned.missing() + sum.applyAsLong(Counts::missing),
                        scanned.extra() + sum.applyAsLong(Counts::extra),
                        scanned.pending(),
                        (neighbours.isEmpty() ? scanned.duplicateKeys() : counter.repeatedKeys(proven))
                                + sum.applyAsLong(Counts::duplicateKeys)),
                IntStream.range(0, plan.pairs().size())
                        .mapToObj(i -> tally.changedIn(i)
                                + kept.stream()
                                        .mapToLong(
                                                proof -> proof.changedByColumn().get(i))
                                        .sum())
                        .toList(),
                sums());
    }

    /** Stores the proofs. Those that the gate would not accept are read again by the next run, so that a repair shows at once. */
    public Coverage finish(Evidence evidence) {
        GateConcerns concerns = new GateConcerns(plan, evidence);
        proven.forEach(partition -> proofs.computeIfPresent(
                partition, (same, proof) -> concerns.involve(proof) ? proof.asUnsettled() : proof));
        store.write(fileName(), ProofFile.bytes(context, proofs));
        Instant oldest = proofs.values().stream()
                .map(Proof::read)
                .min(Comparator.naturalOrder())
                .orElse(now);
        if (!kept().isEmpty()) {
            notes.add(
                    "The partitions that were not read keep their results from earlier runs. Causes, samples and the chart come from those that were.");
        }
        return new Coverage(
                all.size(),
                read().size(),
                oldest,
                kept().isEmpty() ? null : oldest.plus(settings.sweepSpan()),
                kept().stream()
                        .map(proofs::get)
                        .map(Objects::requireNonNull)
                        .mapToLong(proof -> proof.counts().differing())
                        .sum());
    }

    public List<String> notes() {
        return notes;
    }

    private void load() {
        store.read(fileName())
                .ifPresent(
                        bytes -> ProofFile.parse(bytes, context)
                                .ifPresentOrElse(
                                        proofs::putAll,
                                        () -> notes.add(
                                                "The stored proofs are damaged, or the check or its tables' columns have changed, so every partition was read.")));
    }

    /** A view or a query on Snowflake has no snapshot, so it may gain rows between the two scans. The next run sees its counts move. */
    private void requireCountedRows(Counts scanned) {
        for (Role role : Role.values()) {
            long gained = role.pick(scanned.sourceRows(), scanned.targetRows()) - counts.rows(role, read());
            Table table = plan.side(role).table();
            boolean mayGrow = neighbours.isEmpty() && (table == null || table.view());
            if (!kept().isEmpty() && (gained < 0 || (gained > 0 && !mayGrow))) {
                throw new MorePartitions(Request.EVERYTHING);
            }
        }
    }

    /** A key that has just come to have rows in two partitions changes the counts of both. */
    private void requireNoPartnerOutside(Map<Long, Proof> renewed) {
        Set<Long> partners = new HashSet<>();
        renewed.values().forEach(proof -> proof.unpaired().forEach(key -> partners.add(key ^ 1)));
        Set<Long> wanted = new TreeSet<>();
        for (long partition : kept()) {
            Proof proof = Objects.requireNonNull(proofs.get(partition));
            boolean newlyLinked = counter.links(partition).stream()
                    .anyMatch(other -> proven.contains(other) && !proof.links().contains(other));
            if (newlyLinked || proof.unpaired().stream().anyMatch(partners::contains)) {
                wanted.add(partition);
            }
        }
        if (!wanted.isEmpty()) {
            throw new MorePartitions(request.also().isEmpty() ? new Request(false, wanted) : Request.EVERYTHING);
        }
    }

    /** Floats are added in any order, so the sums of a partition whose rows are all equal are not compared. */
    private Map<Integer, TableCounts.Sum> sums() {
        Map<Integer, TableCounts.Sum> sums = new TreeMap<>();
        for (int column : plan.totals().keySet()) {
            int total = sums.size();
            boolean exact = !plan.pairs().get(column).agreement().hasTolerance();
            BigDecimal difference = BigDecimal.ZERO;
            for (long partition : kept()) {
                Proof proof = Objects.requireNonNull(proofs.get(partition));
                if (!exact || proof.counts().differing() > 0 || !proof.links().isEmpty()) {
                    difference = difference
                            .add(counts.sum(Role.TARGET, partition, total))
                            .subtract(counts.sum(Role.SOURCE, partition, total));
                }
            }
            BigDecimal source = all.stream()
                    .map(partition -> counts.sum(Role.SOURCE, partition, total))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            sums.put(column, new TableCounts.Sum(source, difference));
        }
        return sums;
    }

    private Set<Long> read() {
        Set<Long> read = new TreeSet<>(proven);
        read.addAll(neighbours);
        return read;
    }

    /** Returns the partitions that keep their proofs. */
    private List<Long> kept() {
        return all.stream().filter(partition -> !proven.contains(partition)).toList();
    }

    private String fileName() {
        return Digest.of(plan.check().name()) + ".proofs";
    }

    private static Both<PartitionSql> sqlOf(CheckPlan plan, Partitioning settings) {
        ColumnPair pair = plan.pairs().get(plan.pairing().indexOf(settings.column(), "partition"));
        if (settings.size().unit() == ChronoUnit.HOURS
                && pair.agreement().rules().precision() == ColumnRules.Precision.DAY) {
            throw SnowshiftException.failure("partition: " + pair.name() + " is compared by day, so it has no hours")
                    .hint("set by to day");
        }
        PartitionGrid grid = new PartitionGrid(settings.size());
        return Both.of(role -> new PartitionSql(
                grid,
                plan.side(role).dialect(),
                pair.field(role),
                role == Role.TARGET ? pair.agreement().zone() : null));
    }

    /** A check's definition leaves out the values of its variables, the columns that the tables have today, and where the connections lead. */
    private static String contextOf(CheckPlan plan) {
        Check check = plan.check();
        List<String> parts = new ArrayList<>(
                List.of(check.origin().definition(), String.valueOf(check.spec().partition())));
        for (Role role : Role.values()) {
            SideSummary side = plan.side(role).summary(null);
            parts.add(side.connection() == null ? "" : check.project().addressOf(side.connection()));
            parts.add(side.subject() + " " + side.filter());
            plan.pairs()
                    .forEach(pair -> parts.add(pair.field(role) + " " + pair.key() + " "
                            + pair.agreement().rules()));
        }
        return Digest.of(parts.toArray(String[]::new));
    }
}
