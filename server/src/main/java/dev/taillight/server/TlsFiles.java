package dev.taillight.server;

import com.google.common.base.Throwables;
import com.linecorp.armeria.common.TlsKeyPair;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.List;

/** A server's certificate, with its chain, and its private key, both in PEM. */
public record TlsFiles(Path certificate, Path key) {
  TlsKeyPair read() throws StartException {
    for (Path file : List.of(certificate, key)) {
      if (!Files.isReadable(file)) {
        throw new StartException(
            "%s cannot be read. Check --tls-cert and --tls-key.".formatted(file));
      }
    }
    try {
      TlsKeyPair pair = TlsKeyPair.of(key.toFile(), certificate.toFile());
      requireMatch(pair);
      return pair;
    } catch (Exception cause) {
      throw new StartException(
          "%s and %s are not a certificate and its key (%s). Give both in PEM, the key without a passphrase."
              .formatted(certificate, key, Throwables.getRootCause(cause).getMessage()),
          cause);
    }
  }

  /** Armeria would start with another certificate's key, and fail each handshake. */
  private static void requireMatch(TlsKeyPair pair) throws GeneralSecurityException {
    String kind = pair.privateKey().getAlgorithm();
    Signature proof =
        Signature.getInstance(
            kind.equals("RSA")
                ? "SHA256withRSA"
                : kind.startsWith("EC") ? "SHA256withECDSA" : kind);
    proof.initSign(pair.privateKey());
    byte[] signed = proof.sign();
    proof.initVerify(pair.certificateChain().getFirst().getPublicKey());
    if (!proof.verify(signed)) {
      throw new GeneralSecurityException("the key is another certificate's");
    }
  }
}
