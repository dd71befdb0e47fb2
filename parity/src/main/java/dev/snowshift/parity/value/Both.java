package dev.snowshift.parity.value;

import dev.snowshift.config.support.Background;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thing for the source and one for the target. */
public record Both<T>(T source, T target) {

    public static <T> Both<T> of(Function<Role, T> make) {
        return new Both<>(make.apply(Role.SOURCE), make.apply(Role.TARGET));
    }

    /** Works on both sides at once and waits for both. If one fails, {@code stop} is called for the other. */
    public static <T> Both<T> inParallel(Function<Role, T> work, Consumer<Role> stop) {
        AtomicReference<Throwable> firstFailure = new AtomicReference<>();
        Both<CompletableFuture<T>> running =
                of(role -> Background.supply(() -> work.apply(role)).whenComplete((result, failure) -> {
                    if (failure != null && firstFailure.compareAndSet(null, failure.getCause())) {
                        stop.accept(role.other());
                    }
                }));
        try {
            CompletableFuture.allOf(running.source, running.target).join();
            return running.map(CompletableFuture::join);
        } catch (CompletionException e) {
            throw unwrapped(firstFailure.get(), e);
        }
    }

    /** Waits for both. If both fail, the source's failure is thrown, so that a message does not depend on timing. */
    public <R> Both<R> inParallel(Function<T, R> work) {
        Both<CompletableFuture<R>> running = map(side -> Background.supply(() -> work.apply(side)));
        running.target.exceptionally(failure -> null).join();
        return running.map(Both::result);
    }

    public T get(Role role) {
        return role.pick(source, target);
    }

    public <R> Both<R> map(Function<T, R> change) {
        return new Both<>(change.apply(source), change.apply(target));
    }

    /** Waits for work on another thread, and throws on this one what it threw. */
    public static <R> R result(CompletableFuture<R> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw unwrapped(e.getCause(), e);
        }
    }

    private static RuntimeException unwrapped(@Nullable Throwable cause, CompletionException wrapper) {
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException known ? known : wrapper;
    }
}
