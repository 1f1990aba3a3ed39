/** Made-up taps as CloudFront would log them, and links for them to hit, for tests and benchmarks. */
@NullMarked
package waypost.kit.traffic;

import org.jspecify.annotations.NullMarked;
