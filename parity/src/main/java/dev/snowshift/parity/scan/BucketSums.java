package dev.snowshift.parity.scan;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.TransientFaults;
import dev.snowshift.parity.method.MethodPolicy;
import dev.snowshift.parity.method.ProfiledSides;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.KeyNumbers;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.plan.ProfileSql;
import dev.snowshift.parity.result.ProofStore;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One scan a side that moves no rows: the count of rows and the sum of their hashes, by bucket of keys. */
final class BucketSums {

    record Bucket(long rows, BigInteger sum, long duplicates) {
        static final Bucket EMPTY = new Bucket(0, BigInteger.ZERO, 0);
    }

    private final CheckPlan plan;
    private final KeyNumbers buckets;
    private final ProofStore proofs;
    private final ProfiledSides profiled;

    /** One side's buckets, and the profiles that came with them. */
    private record Sums(Map<Long, Bucket> buckets, Map<Integer, Profile> profiles) {
        long rows() {
            return buckets.values().stream().mapToLong(Bucket::rows).sum();
        }
    }

    BucketSums(CheckPlan plan, int bucketsWanted, ProfiledSides profiled, ProofStore proofs) {
        this.proofs = proofs;
        this.profiled = profiled;
        this.plan = plan;
        this.buckets = plan.keyNumbers().buckets(bucketsWanted);
    }

    Suspects nominate(Profiles profiles, Consumer<String> notes) {
        Both<StoredSums> stored = Both.of(role -> new StoredSums(plan, role, sql(role, noProfile(role)), proofs));
        Both<Optional<Map<Long, Bucket>>> known = stored.map(StoredSums::read);
        Both<ProfileSql> profile = Both.of(this::profile);
        Both<Sums> read = plan.onBothSides(role -> known.get(role)
                .map(earlier -> new Sums(earlier, Map.of()))
                .orElseGet(() -> readOrElse(role, profile.get(role), stored.get(role))));
        Both<Map<Long, Bucket>> sums = read.map(Sums::buckets);
        profiles.addSums(read.map(side -> new Profiles.OfSide(side.profiles(), side.rows())));
        Stream.of(Role.values())
                .filter(role -> known.get(role).isPresent())
                .forEach(role -> notes.accept("The " + role
                        + " has not changed since an earlier run took its sums, so it was not hashed again."));
        LongStream.Builder differing = LongStream.builder();
        long provenRows = 0;
        long provenDuplicates = 0;
        for (long number = 0; number < buckets.count(); number++) {
            Bucket source = sums.source().getOrDefault(number, Bucket.EMPTY);
            Bucket target = sums.target().getOrDefault(number, Bucket.EMPTY);
            if (source.rows() == target.rows() && source.sum().equals(target.sum())) {
                provenRows += source.rows();
                provenDuplicates += source.duplicates() + target.duplicates();
            } else {
                differing.add(number);
            }
        }
        long[] suspects = differing.build().toArray();
        Both<Long> totals = read.map(Sums::rows);
        if (suspects.length > KeySlice.mostItems(plan, buckets, buckets.count() - 1)) {
            return new Suspects(List.of(KeySlice.ALL), totals, 0, 0);
        }
        long proven = provenRows;
        return new Suspects(
                suspects.length == 0 ? List.of() : List.of(KeySlice.ofBuckets(buckets, suspects)),
                totals.map(total -> total - proven),
                provenRows,
                provenDuplicates);
    }

    String sql(Role role) {
        return sql(role, profile(role));
    }

    private ProfileSql profile(Role role) {
        IntPredicate taken = column -> switch (profiled) {
            case NEITHER -> false;
            case SOURCE -> role == Role.SOURCE || !Profiles.followsFromTheOtherSide(plan, column);
            case BOTH -> true;
        };
        return new ProfileSql(
                plan, role, Profiles.columns(plan).filter(taken).boxed().toList());
    }

    private ProfileSql noProfile(Role role) {
        return new ProfileSql(plan, role, List.of());
    }

    /**
     * Returns one side's query. Unless an engine enforces the key, it also counts the keys that have a second row. One side is
     * enough for each bucket: equal buckets have the same duplicates, and the others are looked into.
     */
    private String sql(Role role, ProfileSql profile) {
        String low = buckets.isLow("bucket");
        Both<Optional<String>> halves = Both.of(side -> repeats(side, side.pick(low, "NOT " + low)));
        boolean shared = halves.source().isPresent() && halves.target().isPresent();
        if (plan.pairing().isKeyEnforced() || (role == Role.SOURCE && !shared)) {
            return sums(role, profile, "0", numbered(role, profile, false));
        }
        return (shared ? halves.get(role) : repeats(role, "1 = 1"))
                .map(count -> sums(role, profile, count, numbered(role, profile, true)))
                .orElseGet(() -> sums(
                        role, profile, "COUNT(CASE WHEN occurrence = 2 THEN 1 END)", withOccurrences(role, profile)));
    }

    private String sums(Role role, ProfileSql profile, String repeats, String rows) {
        return "SELECT bucket, COUNT(*), " + plan.side(role).dialect().hashing().sumOfIntegers("snowshift_hash") + ", "
                + repeats + profile.textsOfAllGroups("bucket = MIN(bucket) OVER ()") + " FROM (" + rows
                + ") bucketed GROUP BY bucket";
    }

    /**
     * Returns an aggregate that counts duplicate keys, or empty if the engine has none or the table may not fit its
     * memory.
     */
    private Optional<String> repeats(Role role, String condition) {
        return MethodPolicy.keysFitInMemory(plan.estimatedRows())
                ? plan.side(role).dialect().hashing().countRepeated("snowshift_key", buckets.keyKind(), condition)
                : Optional.empty();
    }

    /** Returns a query for each row's bucket and hash, and its key if that is wanted. */
    private String numbered(Role role, ProfileSql profile, boolean withKey) {
        OpenSide side = plan.side(role);
        String hash = plan.rowHash(role) + " AS snowshift_hash" + profile.values();
        String hashAndKey = hash + ", " + buckets.key(role) + " AS snowshift_key";
        if (withKey && buckets.isKeyExpensive()) {
            return side.dialect()
                    .hashing()
                    .once("SELECT " + buckets.of(role, "snowshift_key")
                            + " AS bucket, snowshift_hash, snowshift_key"
                            + profile.valueNames() + " FROM ("
                            + side.dialect().hashing().once(side.select(hashAndKey)) + ") hashed");
        }
        return side.dialect()
                .hashing()
                .once(side.select(buckets.sql(role) + " AS bucket, " + (withKey ? hashAndKey : hash)));
    }

    /** Sorting by the bucket first spares most comparisons of text. */
    private String withOccurrences(Role role, ProfileSql profile) {
        return "SELECT bucket, snowshift_hash, ROW_NUMBER() OVER (PARTITION BY bucket, snowshift_key ORDER BY snowshift_key)"
                + " AS occurrence" + profile.valueNames() + " FROM (" + numbered(role, profile, true) + ") numbered";
    }

    /** A column's sum may overflow, which must not cost the check. */
    private Sums readOrElse(Role role, ProfileSql profile, StoredSums stored) {
        Sums sums;
        try {
            sums = read(role, profile);
        } catch (SnowshiftException e) {
            if (profile.isEmpty() || TransientFaults.isTransient(e)) {
                throw e;
            }
            Trace.origin(e);
            plan.side(role).restart();
            sums = read(role, noProfile(role));
        }
        stored.keep(sums.buckets());
        return sums;
    }

    private Sums read(Role role, ProfileSql profile) {
        Sums sums = new Sums(new HashMap<>(), new HashMap<>());
        plan.side(role).session().list(sql(role, profile), row -> {
            Bucket bucket =
                    new Bucket(row.getLong(2), new BigDecimal(row.getString(3)).toBigIntegerExact(), row.getLong(4));
            if (sums.buckets().put(buckets.read(row, 1), bucket) != null) {
                throw new IllegalStateException("the " + role + " returned a bucket twice");
            }
            if (sums.profiles().isEmpty()) {
                sums.profiles().putAll(profile.read(row, 5));
            }
            return true;
        });
        plan.scans().add(role, "the sums of the rows' hashes", sums.rows());
        return sums;
    }
}
