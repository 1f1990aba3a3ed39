package waypost.bench.rig;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import waypost.bench.Trial;
import waypost.kit.Loopback;

/** The reference: nginx on every core, answering a fixed 302 to a fixed request and logging nothing. */
public final class Nginx {
    private Nginx() {}

    public static Load measure(Trial trial, int connections) throws IOException, InterruptedException {
        int port = Loopback.freePort();
        Path folder = Files.createTempDirectory(trial.folder(), "nginx-");
        Files.writeString(folder.resolve("nginx.conf"), configuration(port));
        Process nginx = new ProcessBuilder(
                        Programs.find("nginx", "nginx-light"), "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            // nginx writes this file once it is listening.
            while (nginx.isAlive() && !Files.exists(folder.resolve("nginx.pid"))) {
                Thread.sleep(20);
            }
            return Wrk.of(trial, URI.create("http://127.0.0.1:" + port + "/Ab3dE7k"))
                    .over(connections)
                    .run(trial.scaled(Duration.ofSeconds(10)));
        } finally {
            nginx.destroy();
            nginx.waitFor();
        }
    }

    private static String configuration(int port) {
        return """
            daemon off;
            worker_processes auto;
            pid nginx.pid;
            events { worker_connections 1024; }
            http {
                access_log off;
                keepalive_requests 1000000000;
                client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                server { listen 127.0.0.1:%d; return 302 https://example.com/sale; }
            }
            """.formatted(port);
    }
}
