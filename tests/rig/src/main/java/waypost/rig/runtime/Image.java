package waypost.rig.runtime;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import waypost.rig.template.DeployedFunction;

/** A function's zip and its layers, unpacked in a folder. */
public record Image(String handler, int memoryMb, Path folder) {
    public static Image of(DeployedFunction function, Path folder) throws IOException {
        return unpack(function.handler(), function.memoryMb(), function.zip(), function.layerZips(), folder);
    }

    /** The runtime client looks for layers only under {@code /opt}, so here their jars lie beside the function's. */
    public static Image unpack(String handler, int memoryMb, Path zip, List<Path> layers, Path folder)
            throws IOException {
        Path lib = Files.createDirectories(folder.resolve("lib"));
        copyJars(zip, "lib", lib);
        for (Path layer : layers) {
            copyJars(layer, "java/lib", lib);
        }
        return new Image(handler, memoryMb, folder);
    }

    public Image withMemoryMb(int newMemoryMb) {
        return new Image(handler, newMemoryMb, folder);
    }

    private static void copyJars(Path zip, String from, Path to) throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(zip);
                Stream<Path> jars = Files.list(archive.getPath(from))) {
            for (Path jar : jars.toList()) {
                Files.copy(jar, to.resolve(jar.getFileName().toString()));
            }
        }
    }
}
