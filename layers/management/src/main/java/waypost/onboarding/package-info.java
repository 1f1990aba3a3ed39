/** Brands' own domains: who has registered each, who holds it, and how far it is from being served. */
@NullMarked
package waypost.onboarding;

import org.jspecify.annotations.NullMarked;
